#!/usr/bin/env bash
# Starts a history server on this host: start-history-server.sh [options]. --help lists them.

script=${BASH_SOURCE[0]}
[[ -L $script ]] && script=$(readlink -f -- "$script")
[[ $script == */* ]] || script=./$script
exec "${script%/*}/spark-daemon.sh" start org.apache.spark.deploy.history.HistoryServer 1 "$@"
