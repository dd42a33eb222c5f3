// libraries: com.h2database:h2:2.3.232
import java.io.DataInput;
import java.io.DataOutput;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.lib.db.DBConfiguration;
import org.apache.hadoop.mapreduce.lib.db.DBInputFormat;
import org.apache.hadoop.mapreduce.lib.db.DBWritable;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * Rows through DBInputFormat. As is usual, the row class fills itself from the ResultSet and leaves
 * Writable's two methods empty.
 */
public class DbRows {
  public static class Stock implements Writable, DBWritable {
    String item;
    int count;

    public void readFields(ResultSet r) throws SQLException {
      item = r.getString(1);
      count = r.getInt(2);
    }

    public void write(PreparedStatement s) {}

    public void readFields(DataInput in) {}

    public void write(DataOutput out) {}
  }

  @SuppressWarnings({"unchecked", "rawtypes"})
  public static void main(String[] a) throws Exception {
    String url = "jdbc:h2:" + a[1] + "/db";
    try (Connection c = new org.h2.Driver().connect(url, new Properties())) {
      c.createStatement()
          .execute(
              "create table stock(item varchar, n int); insert into stock values ('bolt', 3), ('nut', 4)");
    }
    try (JavaSparkContext sc =
        new JavaSparkContext(
            new SparkConf().setMaster(a[0]).setAppName("x").set("spark.task.maxFailures", "1"))) {
      Configuration conf = new Configuration();
      conf.setInt("mapreduce.job.maps", 1);
      conf.set(DBConfiguration.URL_PROPERTY, url + ";ACCESS_MODE_DATA=r;FILE_LOCK=NO");
      DBConfiguration db = new DBConfiguration(conf);
      db.setInputClass(Stock.class);
      db.setInputQuery("select item, n from stock order by item");
      db.setInputCountQuery("select count(*) from stock");
      JavaPairRDD<LongWritable, Stock> rows =
          sc.newAPIHadoopRDD(conf, (Class) H2Format.class, LongWritable.class, Stock.class);
      step("rows", () -> rows.map(t -> t._2().item + "=" + t._2().count).collect());
      step("total", () -> rows.map(t -> t._2().count).reduce(Integer::sum));
    }
  }

  /**
   * Only so that the driver class is found among the application's jars, which Hadoop's own loader
   * cannot see, and because Spark closes a reader twice.
   */
  public static class H2Format extends DBInputFormat<Stock> {
    @Override
    public Connection createConnection() {
      try {
        return new org.h2.jdbc.JdbcConnection(
            getConf().get(DBConfiguration.URL_PROPERTY), new Properties(), null, null, false) {
          @Override
          public void commit() {}
        };
      } catch (SQLException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  static void step(String name, java.util.concurrent.Callable<Object> body) {
    try {
      System.out.println(name + ": " + body.call());
    } catch (Throwable e) {
      e.printStackTrace();
      Throwable r = e;
      while (r.getCause() != null) {
        r = r.getCause();
      }
      System.out.println(
          name
              + ": FAILED "
              + String.valueOf(e).lines().findFirst().get()
              + (r == e ? "" : " <- " + String.valueOf(r).lines().findFirst().get()));
    }
  }
}
