// masters: local-cluster[2,1,1024]
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * A driver is killed outright, and both its executors, one idle and one stuck in a task, must end
 * by themselves.
 */
public class DriverKilled {
  public static void main(String[] args) throws Exception {
    if (args.length > 2) {
      drive(args);
      return;
    }
    List<String> command =
        new ArrayList<>(
            List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(
        List.of(
            "-cp",
            System.getProperty("java.class.path"),
            "DriverKilled",
            args[0],
            args[1],
            "driver"));
    Process driver =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(Path.of(args[1], "driver.log").toFile())
            .start();
    Faults.within(70, () -> Faults.marked(args[1], "stuck") || !driver.isAlive());
    List<ProcessHandle> children = driver.descendants().toList();
    try {
      System.out.println("a task was running: " + Faults.marked(args[1], "stuck"));
      System.out.println("both executors were running: " + (children.size() >= 2));
      System.out.println("driver's exit status: " + driver.destroyForcibly().waitFor());
      Faults.within(10, () -> children.stream().noneMatch(child -> Faults.running(child.pid())));
      System.out.println(
          "processes left 10 s later: "
              + children.stream().filter(child -> Faults.running(child.pid())).count());
    } finally {
      children.forEach(ProcessHandle::destroyForcibly);
    }
  }

  static void drive(String[] args) throws Exception {
    String folder = args[1];
    try (JavaSparkContext sc = Faults.start(args)) {
      Faults.awaitExecutors(sc, folder, 2);
      Faults.numbers(sc, 1, 1)
          .foreach(
              n -> {
                Faults.mark(folder, "stuck");
                new Semaphore(0).acquireUninterruptibly();
              });
    }
  }
}
