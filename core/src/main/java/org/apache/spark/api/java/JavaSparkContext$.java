package org.apache.spark.api.java;

import dev.firesteel.core.plan.scalaapi.ClassTags;
import org.apache.spark.SparkContext;
import scala.reflect.ClassTag;

/** The companion of {@link JavaSparkContext}, with its implicit conversions. */
public final class JavaSparkContext$ {
  public static final JavaSparkContext$ MODULE$ = new JavaSparkContext$();

  private JavaSparkContext$() {}

  /** The tag of records whose class is unknown. */
  public <T> ClassTag<T> fakeClassTag() {
    return ClassTags.of(Object.class);
  }

  public JavaSparkContext fromSparkContext(SparkContext sc) {
    return new JavaSparkContext(sc);
  }

  public SparkContext toSparkContext(JavaSparkContext jsc) {
    return jsc.sc();
  }

  public String[] jarOfClass(Class<?> type) {
    return JavaSparkContext.jarOfClass(type);
  }

  public String[] jarOfObject(Object object) {
    return JavaSparkContext.jarOfObject(object);
  }
}
