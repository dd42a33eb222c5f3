import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SerializableWritable;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.SerializableConfiguration;

/**
 * The driver's Hadoop configuration carried to tasks, in each of the two wrappers that Spark
 * offers.
 */
public class HadoopConfInTasks {
  static class A {
    static Object run(JavaSparkContext sc, String dir) {
      Broadcast<SerializableConfiguration> b =
          sc.broadcast(new SerializableConfiguration(sc.hadoopConfiguration()));
      return sc.parallelize(List.of(dir))
          .map(
              p ->
                  b.value().value().get("my.key")
                      + " "
                      + new Path(p).getFileSystem(b.value().value()).exists(new Path(p)))
          .collect();
    }
  }

  static class B {
    static Object run(JavaSparkContext sc) {
      SerializableWritable<org.apache.hadoop.conf.Configuration> w =
          new SerializableWritable<>(sc.hadoopConfiguration());
      return sc.parallelize(List.of(1)).map(p -> w.value().get("my.key")).collect();
    }
  }

  public static void main(String[] a) {
    try (JavaSparkContext sc = new JavaSparkContext(a[0], "x")) {
      sc.hadoopConfiguration().set("my.key", "v");
      step("SerializableConfiguration", () -> A.run(sc, a[1]));
      step("SerializableWritable", () -> B.run(sc));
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
