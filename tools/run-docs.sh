#!/usr/bin/env bash
# Runs the sh blocks of the README and the manual, or of the named pages: one shell a page, from the
# repository's root. It needs runexp on the PATH, Slurm for the cluster page and the data folders in
# MS and MICE for the replications. It writes what those commands write.
set -euo pipefail
cd "$(dirname "$0")/.."

(($#)) || set -- README.md docs/*.md
for page; do
	# The test command is left to the caller, who will want to see its output.
	commands=$(awk '/^```/ { inside = $0 == "```sh"; next } inside && !/^go test \.\/\.\.\./' "$page")
	[[ -n $commands ]] || continue
	start=$SECONDS
	if ! log=$(bash -exo pipefail -c "$commands" 2>&1 </dev/null); then
		printf '%s\n%s: a command failed\n' "$log" "$page" >&2
		exit 1
	fi
	echo "$page: $((SECONDS - start)) s"
done
