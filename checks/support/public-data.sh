# Sourced by the checks that need public data.

# Sets $data to the folder of public data, or ends the check as skipped if that has no subfolder $1.
require_data() {
  data="${EQUIENERGY_DATA:-../shared/data}"
  if [[ ! -d $data/$1 ]]; then
    echo "skipped: no public data in $data/$1 (set EQUIENERGY_DATA)"
    exit 0
  fi
}
