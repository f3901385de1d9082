#!/usr/bin/env bash
# Builds dist/runexp-RELEASE-OS-ARCH.tar.gz for this machine, with the manual and the experiments.
set -euo pipefail
cd "$(dirname "$0")/.."

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# On Linux the program is linked statically, so that it also runs on a cluster with an older C library.
flags=(-ldflags '-s -w')
if [[ $(go env GOOS) == linux ]]; then
	flags=(-tags 'netgo,osusergo,sqlite_omit_load_extension' -ldflags '-s -w -linkmode external -extldflags -static')
fi
echo "building runexp; the first time takes a few minutes" >&2
CGO_ENABLED=1 go build "${flags[@]}" -o "$work/runexp" ./cmd/runexp

read -r _ release _ < <("$work/runexp" version)
name=runexp-$release-$(go env GOOS)-$(go env GOARCH)
mkdir -p "$work/$name/experiments" dist
cp -R "$work/runexp" README.md CHANGELOG.md docs "$work/$name"
cp -R experiments/*.yaml experiments/results "$work/$name/experiments"
tar -czf "dist/$name.tar.gz" -C "$work" "$name"
echo "dist/$name.tar.gz"
