package org.apache.spark.sql;

import java.io.Serializable;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.RDD;
import scala.Function1;

/** The lines that {@link DataFrameReader#textFile} read. It leads only to their RDD. */
public class Dataset<T> implements Serializable {
  private static final long serialVersionUID = 1L;
  private final RDD<T> rdd;

  Dataset(RDD<T> rdd) {
    this.rdd = rdd;
  }

  public RDD<T> rdd() {
    return rdd;
  }

  public JavaRDD<T> javaRDD() {
    return rdd.toJavaRDD();
  }

  public JavaRDD<T> toJavaRDD() {
    return javaRDD();
  }

  public long count() {
    throw NoSql.in("Dataset.count");
  }

  public Object collect() {
    throw NoSql.in("Dataset.collect");
  }

  public void show() {
    throw NoSql.in("Dataset.show");
  }

  public Dataset<T> cache() {
    throw NoSql.in("Dataset.cache");
  }

  public Dataset<T> filter(Function1<T, Object> predicate) {
    throw NoSql.in("Dataset.filter");
  }

  public Dataset<Object> toDF() {
    throw NoSql.in("Dataset.toDF");
  }
}
