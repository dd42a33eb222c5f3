#!/usr/bin/env bash
# Stops this host's Master. Running applications carry on with the executors that they have.

script=${BASH_SOURCE[0]}
[[ -L $script ]] && script=$(readlink -f -- "$script")
[[ $script == */* ]] || script=./$script
exec "${script%/*}/spark-daemon.sh" stop org.apache.spark.deploy.master.Master 1
