# Sourced by the other scripts once they have found SPARK_HOME. Reads spark-env.sh, and sets
# $java and $class_path.

export SPARK_HOME SPARK_CONF_DIR=${SPARK_CONF_DIR:-$SPARK_HOME/conf}

# A script that has changed the variables since it read the file says so to the next one.
if [[ -f $SPARK_CONF_DIR/spark-env.sh && ! ${FIRESTEEL_ENV_LOADED-} ]]; then
  # Without the byte order mark and the carriage returns of a file saved on Windows.
  commands=$(<"$SPARK_CONF_DIR/spark-env.sh")
  commands=${commands#$'\xef\xbb\xbf'}
  set -a
  source /dev/stdin <<<"${commands//$'\r'/}"
  set +a
fi
unset FIRESTEEL_ENV_LOADED

# Java takes the encoding of file names and arguments from the locale. Where none is named, or one
# that is not installed, that is ASCII, and this shell too takes the two bytes for two characters.
accented=$'\xc3\xa9'
if ((${#accented} > 1)) && [[ ${LC_ALL:-${LC_CTYPE:-${LANG-}}} =~ ^$|[Uu][Tt][Ff]-?8 ]]; then
  unset LC_ALL LANG
  [[ $OSTYPE == darwin* ]] && export LC_CTYPE=UTF-8 || export LC_CTYPE=C.UTF-8
fi

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
if ! command -v -- "$java" >/dev/null; then
  echo "Error: Cannot find $java. Install Java 17 or later, and put it on PATH or in JAVA_HOME." >&2
  exit 1
fi

# Executors' class-data archive needs the jars at the front. A log4j.properties has to hide theirs.
class_path=$SPARK_HOME/jars/*:$SPARK_CONF_DIR
[[ -f $SPARK_CONF_DIR/log4j.properties ]] && class_path=$SPARK_CONF_DIR:$SPARK_HOME/jars/*
class_path+=${HADOOP_CONF_DIR:+:$HADOOP_CONF_DIR}${YARN_CONF_DIR:+:$YARN_CONF_DIR}
