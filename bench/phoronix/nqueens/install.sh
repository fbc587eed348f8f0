#!/bin/sh
# The suite runs this in the test's own folder. It wraps the nqueens that is on the PATH, after
# checking that it can time the workload that this profile's results are of.
set -u
program=$(command -v nqueens)
if ! "$program" bench --work 1 --kernel vector --json | grep -qF '"workload":"plain-14/1"'; then
  echo "ERROR: this test needs nqueens 1.1 or later on the PATH, with the workload plain-14/1"
  echo 2 >install-exit-status
  exit 2
fi
ln -sf "$(readlink -f "$program")" nqueens-program

cat >nqueens-test <<'SCRIPT'
#!/bin/sh
result=$(./nqueens-program bench --json "$@" 2>"$LOG_FILE")
echo $? >test-exit-status
echo "$result" | grep -o '"seconds":[^,]*' | sed -n '1s/.*:/Seconds: /p' >>"$LOG_FILE"
SCRIPT
chmod +x nqueens-test
echo 0 >install-exit-status
