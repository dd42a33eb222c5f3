package org.apache.spark.rdd;

import java.io.Serializable;
import java.sql.ResultSet;
import scala.Function1;

/** The companion of {@link JdbcRDD}. */
public final class JdbcRDD$ {
  public static final JdbcRDD$ MODULE$ = new JdbcRDD$();

  private JdbcRDD$() {}

  public Object[] resultSetToObjectArray(ResultSet rows) {
    return JdbcRDD.resultSetToObjectArray(rows);
  }

  public Function1<ResultSet, Object[]> $lessinit$greater$default$7() {
    return (Function1<ResultSet, Object[]> & Serializable) JdbcRDD::resultSetToObjectArray;
  }
}
