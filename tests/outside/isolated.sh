#!/usr/bin/env bash
# Sourced first by the tests that start daemons. It starts the test again in namespaces of its own,
# where its network has only a loopback device and its ports are all free. The test is the first
# process there, so however it ends, the kernel ends all that it started.

# skip REASON: ends the test with the code that ctest reports as skipped.
skip() {
  echo "SKIPPED: $*" >&2
  exit 77
}

if (($$ != 1)) || [[ ! -v NQUEENS_TEST_IS_ISOLATED ]]; then
  isolate=(unshare --net --uts --ipc --pid --mount-proc --kill-child)
  refusal=$("${isolate[@]}" true 2>&1) || skip "it needs namespaces, which root can make: $refusal"
  NQUEENS_TEST_IS_ISOLATED=1 setpriv --pdeathsig KILL "${isolate[@]}" "$0" "$@"
  exit
fi
trap 'exit 1' INT TERM # The first process gets only the signals that it handles.
PATH=$PATH:/usr/sbin
ip link set lo up
hostname localhost
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
