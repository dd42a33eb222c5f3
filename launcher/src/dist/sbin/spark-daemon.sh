#!/usr/bin/env bash
# Keeps a daemon's pid file and log: spark-daemon.sh start|stop|status CLASS INSTANCE [arguments]

script=${BASH_SOURCE[0]}
[[ -L $script ]] && script=$(readlink -f -- "$script")
[[ $script == */* ]] || script=./$script
SPARK_HOME=$(CDPATH='' cd -P -- "${script%/*}/.." && pwd) || exit 1
source "$SPARK_HOME/bin/load-spark-env.sh"
export FIRESTEEL_ENV_LOADED=yes

START_SECONDS=120
STOP_SECONDS=120

fail() {
  echo "Error: $1" >&2
  exit 1
}

[[ $# -ge 3 && $1 =~ ^(start|stop|status)$ && $3 =~ ^([0-9]+|all)$ ]] ||
  fail "Usage: spark-daemon.sh start|stop|status CLASS INSTANCE [the daemon's arguments]"
action=$1 class=$2 instance=$3 name=${2##*.}
shift 3
stem=spark-${SPARK_IDENT_STRING:-${USER:-$(id -un)}}-$class
pid_folder=${SPARK_PID_DIR:-/tmp}
log_folder=${SPARK_LOG_DIR:-$SPARK_HOME/logs}

# A daemon carries this on its command line, which tells it from a process that has inherited its pid.
marker_of() {
  echo "-Dfiresteel.daemon=${1##*/}"
}

# Prints the pid in a pid file, if that process is still the daemon that the file was written for.
running_pid() {
  local pid command
  [[ -f $1 ]] && read -r pid <"$1" && [[ $pid =~ ^[1-9][0-9]*$ ]] || return 1
  if [[ -d /proc/self ]]; then
    command=$(tr '\0' ' ' 2>/dev/null <"/proc/$pid/cmdline")
  else
    command=$(ps -ww -o args= -p "$pid")
  fi
  [[ $command == *" $(marker_of "$1") "* ]] && echo "$pid"
}

rotate() {
  local n=${SPARK_LOG_MAX_FILES:-5}
  [[ $n =~ ^[1-9][0-9]{0,3}$ ]] || fail "SPARK_LOG_MAX_FILES is '$n'. Give a number from 1 to 9999."
  for (( ; n > 1; n--)); do
    [[ -f $1.$((n - 1)) ]] && mv -f -- "$1.$((n - 1))" "$1.$n"
  done
  [[ ! -f $1 ]] || mv -f -- "$1" "$1.1"
}

start() {
  local pid_file=$pid_folder/$stem-$instance.pid log=$log_folder/$stem-$instance-$HOSTNAME.out pid
  if [[ ${SPARK_NO_DAEMONIZE+set} || " $* " == *' --help '* ]]; then
    exec "$SPARK_HOME/bin/spark-class" "$class" "$@"
  fi
  pid=$(running_pid "$pid_file") && fail "A $name is already running, as process $pid. Stop it first."
  mkdir -p -- "$log_folder" && rotate "$log" && : >"$log" ||
    fail "Cannot write to $log_folder. Set SPARK_LOG_DIR to a folder of yours."
  # With noclobber, the file is never one that somebody else has left in a shared folder.
  set -o noclobber
  mkdir -p -- "$pid_folder" && rm -f -- "$pid_file" && exec 4>"$pid_file" ||
    fail "Cannot write $pid_file. Set SPARK_PID_DIR to a folder of yours."

  nohup "$SPARK_HOME/bin/spark-class" "$(marker_of "$pid_file")" "$class" "$@" \
    >>"$log" 2>&1 </dev/null 4>&- &
  pid=$!
  echo "$pid" >&4

  until grep -aq "^$name is up" -- "$log"; do
    if ! kill -0 "$pid" 2>/dev/null; then
      rm -f -- "$pid_file"
      tail -n 40 -- "$log" >&2
      fail "The $name did not start. Its log is $log"
    elif ((SECONDS > START_SECONDS)); then
      tail -n 40 -- "$log" >&2
      fail "The $name, process $pid, is not up after $START_SECONDS seconds. It keeps trying; its log is $log"
    fi
    sleep 0.1
  done
  sed "/^$name is up/q" <"$log"
  echo "It is process $pid, and logs to $log"
}

stop() {
  local pid_file pid stopping=()
  for pid_file in "$pid_folder/$stem-"${instance/all/*}.pid; do
    if pid=$(running_pid "$pid_file"); then
      echo "Stopping the $name, process $pid."
      kill -TERM "$pid" || fail "Run this as the user who started it."
      stopping+=("$pid_file")
    else
      rm -f -- "$pid_file"
    fi
  done
  ((${#stopping[@]})) || echo "No $name is running."
  for pid_file in "${stopping[@]}"; do
    while pid=$(running_pid "$pid_file"); do
      ((SECONDS <= STOP_SECONDS)) ||
        fail "Process $pid is still stopping after $STOP_SECONDS seconds. Wait for it, or end it with kill -9."
      sleep 0.1
    done
    rm -f -- "$pid_file"
  done
}

status() {
  local pid
  pid=$(running_pid "$pid_folder/$stem-$instance.pid") || fail "No $name is running."
  echo "The $name is running, as process $pid."
}

"$action" "$@"
