#!/usr/bin/env bash
# fixed-addresses.sh COMMAND...: runs it without address randomisation, where the system allows.
# The sanitizers of g++ 12 and 13 crash at random on kernels that use 32 bits of it.
set -euo pipefail

if setarch -R true 2>/dev/null; then
    exec setarch -R "$@"
fi
exec "$@"
