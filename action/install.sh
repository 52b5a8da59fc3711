#!/usr/bin/env bash
# Gets the program for action.yml, and changes nothing for the job's other steps. Keep to the bash 3.2 of macOS.
#   install.sh plan      prints where the program goes, its cache key and its release, as step outputs
#   install.sh install   downloads or builds it, unless the cache had it
set -euo pipefail
cd "$GITHUB_ACTION_PATH"

fail() {
  echo "::error title=stip-ci::$1" >&2
  exit 2
}

sha256() {
  if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi
}

# The program embeds files of several kinds, so this takes all but the folders that hold no part of it.
list_sources() {
  find . \( -name .git -o -name testdata -o -path ./docs -o -path ./trainer \) -prune -o -type f -print0 | LC_ALL=C sort -z
}

plan() {
  local os arch suffix='' archive=tar.gz release='' digest key folder
  case $RUNNER_OS in
    Windows) os=windows suffix=.exe archive=zip ;;
    macOS) os=darwin ;;
    *) os=linux ;;
  esac
  case $RUNNER_ARCH in
    X64) arch=amd64 ;;
    ARM64) arch=arm64 ;;
    *) arch=$RUNNER_ARCH ;;
  esac
  if [[ ${STIP_CI_REF:-} =~ ^v[0-9]+\.[0-9]+\.[0-9]+(-[0-9A-Za-z.]+)?$ ]]; then
    release=$GITHUB_SERVER_URL/$STIP_CI_REPOSITORY/releases/download/$STIP_CI_REF/stip-ci_${STIP_CI_REF#v}_${os}_$arch.$archive
    echo "release=$release"
  fi
  # hashFiles() does not look outside the workspace, and a branch's name says nothing of its content.
  # A release and a build of the same sources are different programs, and so are two releases of them.
  digest=$({
    echo "$release"
    list_sources
    list_sources | xargs -0 cat
  } | sha256)
  key=stip-ci-$os-$arch-${digest:0:32}
  folder=${RUNNER_TEMP//\\//}/$key
  echo "key=$key"
  echo "folder=$folder"
  echo "program=$folder/stip-ci$suffix"
}

get() {
  curl --fail --silent --location --retry 2 --connect-timeout 10 --max-time 120 --output "$2" "$1"
}

# download fails softly if there is no such release, and ends the job if there is one that is not what it should be.
download() {
  local name=${STIP_CI_RELEASE##*/} wanted got
  get "${STIP_CI_RELEASE%/*}/checksums.txt" "$scratch/checksums.txt" || return
  wanted=$(awk -v name="$name" '$2 == name { print $1 }' "$scratch/checksums.txt")
  [ -n "$wanted" ] && get "$STIP_CI_RELEASE" "$scratch/$name" || return
  got=$(sha256 <"$scratch/$name")
  [ "${got%% *}" = "$wanted" ] || fail "$name does not match its checksum, so it was not run"
  (
    cd "$scratch" || exit
    case $name in
      *.zip) unzip -q "$name" "$program" ;;
      *) tar -xzf "$name" "$program" ;;
    esac
  )
}

build() {
  local go candidate
  # macOS runners have Go only in their tool cache. Any Go from 1.21 fetches the one that go.mod asks for.
  if ! go=$(command -v go); then
    for candidate in "${RUNNER_TOOL_CACHE:-/nonexistent}"/go/*/*/bin/go*; do
      case $candidate in */go | */go.exe) go=$candidate ;; esac
    done
  fi
  [ -n "$go" ] || fail "this version of stip-ci has no released program, and there is no Go to build it: use a release's tag, or run actions/setup-go first"
  echo "Building stip-ci."
  GOOS='' GOARCH='' GOFLAGS='' GOWORK=off GOTOOLCHAIN=auto CGO_ENABLED=0 \
    "$go" build -mod=readonly -buildvcs=false -o "$scratch/$program" ./cmd/stip-ci
}

install() {
  [ -x "$STIP_CI_PROGRAM" ] && return
  program=${STIP_CI_PROGRAM##*/}
  scratch=$(mktemp -d "${RUNNER_TEMP//\\//}/stip-ci.XXXXXX")
  trap 'rm -rf "$scratch"' EXIT
  if [ -z "${STIP_CI_RELEASE:-}" ] || ! download; then
    build
  fi
  # Last, so that the cache never keeps half a program.
  mkdir -p "${STIP_CI_PROGRAM%/*}"
  mv "$scratch/$program" "$STIP_CI_PROGRAM"
}

case $1 in
  plan) plan ;;
  install) install ;;
  *) fail "install.sh takes plan or install" ;;
esac
