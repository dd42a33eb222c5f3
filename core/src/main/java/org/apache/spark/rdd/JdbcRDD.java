package org.apache.spark.rdd;

import dev.firesteel.core.data.task.TaskScope;
import dev.firesteel.core.plan.scalaapi.ClassTags;
import dev.firesteel.core.plan.scalaapi.ScalaCollections;
import dev.firesteel.core.plan.scalaapi.ScalaFunctions;
import java.io.Serializable;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.NoSuchElementException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.Partition;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function;
import scala.Function0;
import scala.Function1;
import scala.collection.Iterator;
import scala.reflect.ClassTag;

/**
 * The rows of a query, in a partition for each range of a numeric key. The query has two
 * placeholders, for the first and the last key of a range.
 */
public class JdbcRDD<T> extends RDD<T> {
  private static final long serialVersionUID = 1L;
  private static final int FETCH_SIZE = 100;

  /** Opens a connection, which the task closes. */
  public interface ConnectionFactory extends Serializable {
    Connection getConnection() throws Exception;
  }

  private record KeyRange(int index, long first, long last) implements Partition {}

  private final ConnectionFactory connections;
  private final String sql;
  private final long lowerBound;
  private final long upperBound;
  private final int numPartitions;
  private final Function<ResultSet, T> mapRow;

  public JdbcRDD(
      SparkContext context,
      Function0<Connection> getConnection,
      String sql,
      long lowerBound,
      long upperBound,
      int numPartitions,
      Function1<ResultSet, T> mapRow,
      ClassTag<T> tag) {
    this(
        context,
        ClassTags.classOf(tag),
        getConnection::apply,
        sql,
        lowerBound,
        upperBound,
        numPartitions,
        ScalaFunctions.unary(mapRow));
  }

  private JdbcRDD(
      SparkContext context,
      Class<?> rowClass,
      ConnectionFactory connections,
      String sql,
      long lowerBound,
      long upperBound,
      int numPartitions,
      Function<ResultSet, T> mapRow) {
    super(context, rowClass);
    this.connections = connections;
    this.sql = sql;
    this.lowerBound = lowerBound;
    this.upperBound = upperBound;
    this.numPartitions = numPartitions;
    this.mapRow = mapRow;
  }

  public static JavaRDD<Object[]> create(
      JavaSparkContext context,
      ConnectionFactory connections,
      String sql,
      long lowerBound,
      long upperBound,
      int numPartitions) {
    return create(
        context,
        connections,
        sql,
        lowerBound,
        upperBound,
        numPartitions,
        JdbcRDD::resultSetToObjectArray);
  }

  public static <T> JavaRDD<T> create(
      JavaSparkContext context,
      ConnectionFactory connections,
      String sql,
      long lowerBound,
      long upperBound,
      int numPartitions,
      Function<ResultSet, T> mapRow) {
    return new JdbcRDD<>(
            context.sc(),
            Object.class,
            connections,
            sql,
            lowerBound,
            upperBound,
            numPartitions,
            mapRow)
        .toJavaRDD();
  }

  public static Object[] resultSetToObjectArray(ResultSet rows) {
    try {
      Object[] row = new Object[rows.getMetaData().getColumnCount()];
      for (int i = 0; i < row.length; i++) {
        row[i] = rows.getObject(i + 1);
      }
      return row;
    } catch (SQLException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }

  @Override
  public Partition[] getPartitions() {
    Partition[] ranges = new Partition[numPartitions];
    Arrays.setAll(
        ranges, index -> new KeyRange(index, firstKeyOf(index), firstKeyOf(index + 1) - 1));
    return ranges;
  }

  private long firstKeyOf(int index) {
    BigInteger keys =
        BigInteger.valueOf(upperBound).subtract(BigInteger.valueOf(lowerBound)).add(BigInteger.ONE);
    return lowerBound
        + keys.multiply(BigInteger.valueOf(index))
            .divide(BigInteger.valueOf(numPartitions))
            .longValue();
  }

  @Override
  public Iterator<T> compute(Partition split, TaskContext context) {
    KeyRange range = (KeyRange) split;
    TaskScope task = (TaskScope) context;
    try {
      Connection connection = connections.getConnection();
      task.closeOnCompletion(connection);
      PreparedStatement query =
          connection.prepareStatement(sql, ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY);
      task.closeOnCompletion(query);
      // MySQL's driver holds the whole result in memory unless it is given this size.
      query.setFetchSize(
          String.valueOf(connection.getMetaData().getURL()).startsWith("jdbc:mysql:")
              ? Integer.MIN_VALUE
              : FETCH_SIZE);
      query.setLong(1, range.first);
      query.setLong(2, range.last);
      return ScalaCollections.toScala(new Rows(query.executeQuery()));
    } catch (Exception e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }

  private final class Rows implements java.util.Iterator<T> {
    private final ResultSet rows;
    private boolean advanced;
    private boolean onRow;

    Rows(ResultSet rows) {
      this.rows = rows;
    }

    @Override
    public boolean hasNext() {
      if (!advanced) {
        try {
          onRow = rows.next();
        } catch (SQLException e) {
          throw ExceptionUtils.asRuntimeException(e);
        }
        advanced = true;
      }
      return onRow;
    }

    @Override
    public T next() {
      if (!hasNext()) {
        throw new NoSuchElementException("The query has no more rows");
      }
      advanced = false;
      try {
        return mapRow.call(rows);
      } catch (Exception e) {
        throw ExceptionUtils.asRuntimeException(e);
      }
    }
  }
}
