package org.apache.spark.sql;

import dev.firesteel.core.plan.scalaapi.ScalaCollections;
import org.apache.spark.SparkContext;
import scala.collection.immutable.Seq;

/** Reads text files, on the way to an RDD. */
public class DataFrameReader {
  private final SparkContext context;

  DataFrameReader(SparkContext context) {
    this.context = context;
  }

  public Dataset<String> textFile(String path) {
    return new Dataset<>(context.textFile(path, context.defaultParallelism()));
  }

  public Dataset<String> textFile(String... paths) {
    return textFile(String.join(",", paths));
  }

  public Dataset<String> textFile(Seq<String> paths) {
    return textFile(String.join(",", ScalaCollections.list(paths)));
  }

  public DataFrameReader format(String source) {
    throw NoSql.in("DataFrameReader.format");
  }

  public DataFrameReader option(String key, String value) {
    throw NoSql.in("DataFrameReader.option");
  }

  public DataFrameReader option(String key, boolean value) {
    throw NoSql.in("DataFrameReader.option");
  }

  public Dataset<Object> text(String path) {
    throw NoSql.in("DataFrameReader.text");
  }

  public Dataset<Object> csv(String path) {
    throw NoSql.in("DataFrameReader.csv");
  }

  public Dataset<Object> json(String path) {
    throw NoSql.in("DataFrameReader.json");
  }

  public Dataset<Object> parquet(String path) {
    throw NoSql.in("DataFrameReader.parquet");
  }

  public Dataset<Object> orc(String path) {
    throw NoSql.in("DataFrameReader.orc");
  }

  public Dataset<Object> load(String path) {
    throw NoSql.in("DataFrameReader.load");
  }

  public Dataset<Object> table(String path) {
    throw NoSql.in("DataFrameReader.table");
  }
}
