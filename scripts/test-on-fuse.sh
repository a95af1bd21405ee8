#!/usr/bin/env bash
# Runs the file, undo and archive tests with shared storage on exFAT over FUSE, which like Android's ignores letter
# case and has no links or modes. Needs root, exfatprogs and exfat-fuse. Arguments replace the choice of tests.
set -euo pipefail

work=$(mktemp -d)
loop=
clean_up() {
  ! mountpoint -q "$work/storage" || umount --lazy "$work/storage"
  [ -z "$loop" ] || losetup --detach "$loop"
  rm -rf --one-file-system "$work"
}
trap clean_up EXIT
trap 'exit 1' INT TERM

mkdir "$work/storage"
truncate --size 4G "$work/image"
mkfs.exfat "$work/image" >/dev/null
loop=$(losetup --find --show "$work/image")
mount.exfat-fuse "$loop" "$work/storage" >/dev/null

[ $# -gt 0 ] || set -- packages/workspace-fs packages/documents/src/tools/archive
LYRA_TEST_STORAGE="$work/storage" vitest run "$@"
