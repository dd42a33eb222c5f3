#!/usr/bin/env bash
# Starts a Master on this host: start-master.sh [options]. --help lists them.

script=${BASH_SOURCE[0]}
[[ -L $script ]] && script=$(readlink -f -- "$script")
[[ $script == */* ]] || script=./$script
exec "${script%/*}/spark-daemon.sh" start org.apache.spark.deploy.master.Master 1 "$@"
