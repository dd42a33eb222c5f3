// libraries: org.apache.spark:spark-sql_2.13:4.3.0
import java.util.List;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;

/** An RDD-only program that gets its context from a SparkSession. */
public class SessionFirst {
  public static void main(String[] a) {
    SparkSession session = SparkSession.builder().master(a[0]).appName("x").getOrCreate();
    System.out.println(
        new JavaSparkContext(session.sparkContext())
            .parallelize(List.of(1, 2, 3))
            .reduce(Integer::sum));
    session.stop();
  }
}
