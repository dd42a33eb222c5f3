#!/usr/bin/env bash
# Starts a Worker on this host: start-worker.sh spark://HOST:PORT [options]. --help lists them.

script=${BASH_SOURCE[0]}
[[ -L $script ]] && script=$(readlink -f -- "$script")
[[ $script == */* ]] || script=./$script
SPARK_HOME=$(CDPATH='' cd -P -- "${script%/*}/.." && pwd) || exit 1
source "$SPARK_HOME/bin/load-spark-env.sh"

instances=${SPARK_WORKER_INSTANCES:-1}
if [[ ! $instances =~ ^[1-9][0-9]{0,2}$ ]]; then
  echo "Error: SPARK_WORKER_INSTANCES is '$instances'. Give a number from 1 to 999." >&2
  exit 1
fi
export FIRESTEEL_ENV_LOADED=yes
start=("$SPARK_HOME/sbin/spark-daemon.sh" start org.apache.spark.deploy.worker.Worker)
[[ $instances == 1 || $# == 0 || " $* " == *' --help '* ]] && exec "${start[@]}" 1 "$@"
if [[ ${SPARK_NO_DAEMONIZE+set} ]]; then
  echo "Error: Only one Worker can run in the foreground. Unset SPARK_NO_DAEMONIZE or SPARK_WORKER_INSTANCES." >&2
  exit 1
fi

# Each further Worker takes the next ports. Port 0 stands for any free one.
port=${SPARK_WORKER_PORT:-0}
web_port=${SPARK_WORKER_WEBUI_PORT:-8081}
if [[ ! $port$web_port =~ ^[0-9]+$ ]]; then
  echo "Error: SPARK_WORKER_PORT and SPARK_WORKER_WEBUI_PORT have to be numbers." >&2
  exit 1
fi
status=0
for ((i = 0; i < instances; i++)); do
  SPARK_WORKER_PORT=$((10#$port ? 10#$port + i : 0)) \
    SPARK_WORKER_WEBUI_PORT=$((10#$web_port ? 10#$web_port + i : 0)) \
    "${start[@]}" $((i + 1)) "$@" || status=1
done
exit $status
