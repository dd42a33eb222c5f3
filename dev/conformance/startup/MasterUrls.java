// masters: local
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * Each form of master URL gives the cores and retries it names, or an error that says what is
 * wrong.
 */
public final class MasterUrls {
  public static void main(String[] args) {
    System.out.println("local cores: " + cores("local"));
    System.out.println("local[3] cores: " + cores("local[3]"));
    System.out.println("local[2, 5] cores: " + cores("local[2, 5]"));
    System.out.println(
        "local[*] has every core: "
            + (cores("local[*]") == Runtime.getRuntime().availableProcessors()));
    System.out.println("local[2], one failure: " + outcome("local[2]", 1));
    System.out.println("local[2,3], two failures: " + outcome("local[2,3]", 2));
    System.out.println("local[2,3], three failures: " + outcome("local[2,3]", 3));
    refused("no master", new SparkConf().setAppName("urls"), "master URL");
    refused("no threads", conf("local[0]"), "0 threads");
    refused("unknown form", conf("locale[2]"), "locale[2]");
    refused(
        "more memory than a worker has",
        conf("local-cluster[1,1,512]").set("spark.executor.memory", "1g"),
        "Asked to launch cluster with 512 MiB");
    refused(
        "more cpus than a worker has",
        conf("local-cluster[1,1,1024]").set("spark.task.cpus", "2"),
        "cpus per task");
    System.out.println("starts after the refusals: " + cores("local"));
  }

  private static int cores(String master) {
    try (JavaSparkContext sc = new JavaSparkContext(conf(master))) {
      return sc.defaultParallelism();
    }
  }

  private static String outcome(String master, int failures) {
    try (JavaSparkContext sc = new JavaSparkContext(conf(master))) {
      return "attempt "
          + sc.parallelize(List.of(1), 1)
              .map(
                  x -> {
                    if (TaskContext.get().attemptNumber() < failures) {
                      throw new IllegalStateException("not yet");
                    }
                    return TaskContext.get().attemptNumber();
                  })
              .first();
    } catch (Exception e) {
      return e.getClass().getSimpleName() + " caused by " + e.getCause();
    }
  }

  private static void refused(String label, SparkConf conf, String words) {
    try (JavaSparkContext sc = new JavaSparkContext(conf)) {
      System.out.println(label + ": started");
    } catch (Exception e) {
      System.out.println(
          label
              + ": "
              + e.getClass().getSimpleName()
              + ", says \""
              + words
              + "\": "
              + e.getMessage().contains(words));
    }
  }

  private static SparkConf conf(String master) {
    return new SparkConf().setMaster(master).setAppName("urls");
  }
}
