package org.apache.spark;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An exception that may name its kind, as those of Spark's libraries do. */
public interface SparkThrowable {
  /**
   * The name of the kind of error, or null. Before Spark 4, classes override {@link
   * #getErrorClass}.
   */
  default @Nullable String getCondition() {
    return null;
  }

  default @Nullable String getErrorClass() {
    return getCondition();
  }

  default @Nullable String getSqlState() {
    return null;
  }

  default boolean isInternalError() {
    return String.valueOf(getErrorClass()).startsWith("INTERNAL_ERROR");
  }

  default Map<String, String> getMessageParameters() {
    return Map.of();
  }

  default QueryContext[] getQueryContext() {
    return new QueryContext[0];
  }
}
