#!/bin/sh
# Installs or updates Lyra in Termux, from the tarball that is given. Every step is safe to repeat.
# It ships inside that tarball, and docs/phone.md has the line that takes it out and runs it.
set -u

say() { printf '\n==> %s\n' "$1"; }
fail() {
  printf '\nSet-up stopped: %s\nThen paste the same line again.\n' "$1" >&2
  exit 1
}

# Edited settings files are kept, or dpkg would stop to ask about each.
packages() {
  DEBIAN_FRONTEND=noninteractive pkg "$@" -y -o Dpkg::Options::=--force-confdef -o Dpkg::Options::=--force-confold ||
    fail "\"pkg $1\" failed. Check the network, or pick another mirror with: termux-change-repo"
}

tarball=${1:-}
command -v pkg >/dev/null || fail "this is for Termux. Install it from F-Droid or GitHub, and open it."
[ -f "$tarball" ] || fail "there is no tarball at \"$tarball\". Copy lyra-agent-VERSION.tgz to the Download folder."

# A fresh Termux has an older OpenSSL than the Node that it would install.
say "Upgrading Termux's packages"
# An upgrade that Android cut short blocks every later one.
dpkg --force-confdef --force-confold --configure -a
packages upgrade

say "Installing Node and Termux:API's programs"
# The packages nodejs and nodejs-lts replace each other, so the one that is there stays.
command -v node >/dev/null || packages install nodejs-lts
command -v npm >/dev/null || packages install npm
packages install termux-api
said=$(node --version 2>&1) || fail "Node does not start ($said). Its libraries are too old: pick an up-to-date mirror with termux-change-repo."

say "Installing Lyra"
npm install --global --no-audit --no-fund "$tarball" || fail "npm could not install $tarball. Copy it to the phone again."
version=$(lyra --version) || fail "Lyra does not start. Follow its message above."

# An update can end the service, and its boot script may be an older Lyra's.
[ ! -e "$HOME/.termux/boot/lyra-service" ] || lyra service install
lyra service start >/dev/null

# Taking the lock opens Android's dialog, which is better met here than over the first run.
if command -v termux-wake-lock >/dev/null && [ ! -e "${LYRA_HOME:-$HOME/.lyra}/awake" ]; then
  say "If Android asks whether Termux may always run in the background, allow it, or it will ask at every run"
  termux-wake-lock && termux-wake-unlock
fi

say "Lyra $version is ready"
echo "Chat: lyra    Touch screen: lyra serve    Check the phone: lyra doctor"
echo "For messages, the camera and the rest, install the Termux:API app from the same source as Termux."
