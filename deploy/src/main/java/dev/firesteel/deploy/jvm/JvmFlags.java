package dev.firesteel.deploy.jvm;

import dev.firesteel.deploy.protocol.Resources;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The flags that suit an executor. Each gives way to a user's option on the same subject. */
public final class JvmFlags {
  private static final List<String> COLLECTORS =
      List.of(
          "+UseSerialGC",
          "+UseParallelGC",
          "+UseG1GC",
          "+UseZGC",
          "+UseShenandoahGC",
          "+UseEpsilonGC");

  private static final List<String> TIERS = List.of("Tier4", "CompileThreshold");

  private final String usersOptions;
  private final List<String> flags = new ArrayList<>();

  private JvmFlags(String usersOptions) {
    this.usersOptions = usersOptions;
  }

  /** The launcher of the JDK that runs this process. */
  public static String javaProgram() {
    return Path.of(System.getProperty("java.home"), "bin", "java").toString();
  }

  /**
   * @param usersOptions all that the JVM will get besides these, from its environment too
   */
  public static List<String> forExecutor(Resources resources, String usersOptions) {
    JvmFlags jvm = new JvmFlags(usersOptions);
    jvm.flags.add("-Xmx" + resources.memoryMiB() + "m");
    // Growing a heap costs full collections, while pages that are never touched cost nothing.
    jvm.addUnless(
        "-Xms" + resources.memoryMiB() + "m",
        List.of("-Xms", "InitialHeapSize", "InitialRAMPercentage"));
    // Nobody waits on a pause here, and G1's barriers slow every task.
    jvm.addUnless(resources.cores() == 1 ? "-XX:+UseSerialGC" : "-XX:+UseParallelGC", COLLECTORS);
    // Sizes the collector's and the compiler's threads for this executor's share of the host.
    int processors = Math.min(resources.cores(), Runtime.getRuntime().availableProcessors());
    jvm.addUnless("-XX:ActiveProcessorCount=" + processors, List.of("ActiveProcessorCount"));
    // Code that runs once for each task is not worth the optimising compiler's share of the cores.
    // Code that runs for each record passes these thresholds at once.
    jvm.addUnless("-XX:Tier4InvocationThreshold=30000", TIERS);
    jvm.addUnless("-XX:Tier4MinInvocationThreshold=3000", TIERS);
    jvm.addUnless("-XX:Tier4CompileThreshold=60000", TIERS);
    // A JVM that has run out of memory may have lost any of its threads.
    jvm.addUnless(
        "-XX:+ExitOnOutOfMemoryError",
        List.of("ExitOnOutOfMemoryError", "CrashOnOutOfMemoryError"));
    // The reason for an exit is taken from stderr.
    jvm.addUnless("-XX:+DisplayVMOutputToStderr", List.of("DisplayVMOutputTo"));
    // A killed JVM would leave its hsperfdata file behind.
    jvm.addUnless("-XX:-UsePerfData", List.of("UsePerfData"));
    return jvm.flags;
  }

  private void addUnless(String flag, List<String> rivals) {
    for (String rival : rivals) {
      if (usersOptions.contains(rival)) {
        return;
      }
    }
    flags.add(flag);
  }
}
