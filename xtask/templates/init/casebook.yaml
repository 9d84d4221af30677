# This folder is a catalog on top of the one that is built into `casebook`.
format: 1
# It stands beside each figure that was measured here, as in "H100 (${name})".
name: "${name}"
