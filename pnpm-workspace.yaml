packages:
  - packages/*
  - apps/*
  - examples
  - bench

# Nothing here needs an install script, and a phone could not compile one's native code.
allowBuilds:
  cpu-features: false
  esbuild: false
  ssh2: false
