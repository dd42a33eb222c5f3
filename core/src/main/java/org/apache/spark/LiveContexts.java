package org.apache.spark;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The contexts of this JVM that have not stopped, for the few static methods that Spark's API has.
 */
final class LiveContexts {
  private static final List<SparkContext> OLDEST_FIRST = new CopyOnWriteArrayList<>();

  private LiveContexts() {}

  static void add(SparkContext context) {
    OLDEST_FIRST.add(context);
  }

  static void remove(SparkContext context) {
    OLDEST_FIRST.remove(context);
  }

  static @Nullable SparkContext oldest() {
    for (SparkContext context : OLDEST_FIRST) {
      if (!context.isStopped()) {
        return context;
      }
    }
    return null;
  }
}
