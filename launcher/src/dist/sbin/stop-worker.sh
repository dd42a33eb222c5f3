#!/usr/bin/env bash
# Drains this host's Workers, and waits until they have stopped.

script=${BASH_SOURCE[0]}
[[ -L $script ]] && script=$(readlink -f -- "$script")
[[ $script == */* ]] || script=./$script
exec "${script%/*}/spark-daemon.sh" stop org.apache.spark.deploy.worker.Worker all
