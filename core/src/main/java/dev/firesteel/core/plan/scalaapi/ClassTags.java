package dev.firesteel.core.plan.scalaapi;

import java.util.List;
import org.apache.spark.api.java.function.Function;
import org.jspecify.annotations.Nullable;
import scala.reflect.ClassTag;
import scala.runtime.ScalaRunTime;

/**
 * Class tags, and the arrays that they ask for. Tags are slow to load, so an RDD keeps only the
 * class, which may be a primitive one.
 */
public final class ClassTags {
  private ClassTags() {}

  public static <T> ClassTag<T> of(Class<?> type) {
    return ClassTag.apply(type);
  }

  public static <T> ClassTag<T> givenOr(@Nullable ClassTag<T> given, Class<?> type) {
    return given == null ? of(type) : given;
  }

  /** Java programs pass null where Scala's compiler would pass a tag. */
  public static Class<?> classOf(@Nullable ClassTag<?> tag) {
    return tag == null ? Object.class : tag.runtimeClass();
  }

  public static Object array(List<?> records, Class<?> elementClass) {
    return array(records, of(elementClass));
  }

  public static Class<?> arrayClass(Class<?> elementClass) {
    return of(elementClass).newArray(0).getClass();
  }

  public static <T> Function<List<T>, Object> toArray(Class<?> elementClass) {
    return new ToArray<>(of(elementClass));
  }

  private static Object array(List<?> records, ClassTag<?> tag) {
    Object array = tag.newArray(records.size());
    if (array instanceof Object[] objects) {
      return records.toArray(objects);
    }
    int index = 0;
    for (Object record : records) {
      ScalaRunTime.array_update(array, index++, record);
    }
    return array;
  }

  private record ToArray<T>(ClassTag<?> tag) implements Function<List<T>, Object> {
    @Override
    public Object call(List<T> records) {
      return array(records, tag);
    }
  }
}
