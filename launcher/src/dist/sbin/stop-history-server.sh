#!/usr/bin/env bash
# Stops this host's history server.

script=${BASH_SOURCE[0]}
[[ -L $script ]] && script=$(readlink -f -- "$script")
[[ $script == */* ]] || script=./$script
exec "${script%/*}/spark-daemon.sh" stop org.apache.spark.deploy.history.HistoryServer 1
