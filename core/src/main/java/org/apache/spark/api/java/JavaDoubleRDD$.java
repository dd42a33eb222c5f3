package org.apache.spark.api.java;

import org.apache.spark.rdd.RDD;

/** The companion of {@link JavaDoubleRDD}, with its implicit conversions. */
public final class JavaDoubleRDD$ {
  public static final JavaDoubleRDD$ MODULE$ = new JavaDoubleRDD$();

  private JavaDoubleRDD$() {}

  public JavaDoubleRDD fromRDD(RDD<Object> rdd) {
    return JavaDoubleRDD.fromRDD(rdd);
  }

  public RDD<Object> toRDD(JavaDoubleRDD rdd) {
    return rdd.srdd();
  }
}
