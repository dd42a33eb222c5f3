package org.apache.spark.rdd;

import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import scala.Function0;

/** The methods of Spark's {@code Logging} that a subclass of {@link RDD} inherits. */
abstract class RDDLogging {
  /** Java serialization calls this for a subclass in any package. */
  protected RDDLogging() {}

  public String logName() {
    return StringUtils.stripEnd(getClass().getName(), "$");
  }

  public Logger log() {
    return LoggerFactory.getLogger(logName());
  }

  public boolean isTraceEnabled() {
    return log().isTraceEnabled();
  }

  public void logTrace(Function0<String> message) {
    logTrace(message, null);
  }

  public void logTrace(Function0<String> message, @Nullable Throwable cause) {
    log().atTrace().setCause(cause).log(message::apply);
  }

  public void logDebug(Function0<String> message) {
    logDebug(message, null);
  }

  public void logDebug(Function0<String> message, @Nullable Throwable cause) {
    log().atDebug().setCause(cause).log(message::apply);
  }

  public void logInfo(Function0<String> message) {
    logInfo(message, null);
  }

  public void logInfo(Function0<String> message, @Nullable Throwable cause) {
    log().atInfo().setCause(cause).log(message::apply);
  }

  public void logWarning(Function0<String> message) {
    logWarning(message, null);
  }

  public void logWarning(Function0<String> message, @Nullable Throwable cause) {
    log().atWarn().setCause(cause).log(message::apply);
  }

  public void logError(Function0<String> message) {
    logError(message, null);
  }

  public void logError(Function0<String> message, @Nullable Throwable cause) {
    log().atError().setCause(cause).log(message::apply);
  }
}
