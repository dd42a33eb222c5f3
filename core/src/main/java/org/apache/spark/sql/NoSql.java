package org.apache.spark.sql;

/** The failure of every method that would need SQL. */
final class NoSql {
  private NoSql() {}

  static UnsupportedOperationException in(String method) {
    return new UnsupportedOperationException(
        method
            + " needs Spark SQL, and Firesteel has no SQL, DataFrames or Datasets. A SparkSession gives only"
            + " sparkContext, conf, and read.textFile(...).rdd or javaRDD. Use the RDD API, or run this program on Apache Spark.");
  }
}
