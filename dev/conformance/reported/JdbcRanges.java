// libraries: com.h2database:h2:2.3.232
import java.sql.Connection;
import java.util.Properties;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.JdbcRDD;

/** A table read in key ranges through JdbcRDD.create. */
public class JdbcRanges {
  public static void main(String[] a) throws Exception {
    String url = "jdbc:h2:" + a[1] + "/db";
    try (Connection c = new org.h2.Driver().connect(url, new Properties())) {
      c.createStatement().execute("create table t as select x id from system_range(1, 100)");
    }
    try (JavaSparkContext sc = new JavaSparkContext(a[0], "x")) {
      JavaRDD<Integer> ids =
          JdbcRDD.create(
              sc,
              () ->
                  new org.h2.Driver()
                      .connect(url + ";ACCESS_MODE_DATA=r;FILE_LOCK=NO", new Properties()),
              "select id from t where ? <= id and id <= ?",
              1,
              100,
              3,
              r -> r.getInt(1));
      System.out.println(ids.getNumPartitions() + " partitions, sum " + ids.reduce(Integer::sum));
    }
  }
}
