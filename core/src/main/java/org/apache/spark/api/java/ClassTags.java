package org.apache.spark.api.java;

import org.jspecify.annotations.Nullable;
import scala.reflect.ClassTag;

/**
 * The engine has no use for Scala's class tags, and they are slow to load. An RDD keeps one only if
 * the program gave it one, and otherwise makes it when asked.
 */
final class ClassTags {
  private ClassTags() {}

  static <T> ClassTag<T> givenOr(@Nullable ClassTag<T> given, Class<?> type) {
    return given == null ? ClassTag.apply(type) : given;
  }
}
