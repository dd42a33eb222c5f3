package dev.firesteel.core.cluster.jvm;

import dev.firesteel.core.data.compression.NativeCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The flags that suit a program's JVMs. Each gives way to a user's option on the same subject. */
public final class DefaultFlags {
  /** Those that Spark 4.3.0 opens. bin/spark-submit has the same list. */
  private static final List<String> OPEN_PACKAGES =
      List.of(
          "java.base/java.io",
          "java.base/java.lang",
          "java.base/java.lang.invoke",
          "java.base/java.lang.reflect",
          "java.base/java.net",
          "java.base/java.nio",
          "java.base/java.util",
          "java.base/java.util.concurrent",
          "java.base/java.util.concurrent.atomic",
          "java.base/jdk.internal.ref",
          "java.base/sun.nio.ch",
          "java.base/sun.nio.cs",
          "java.base/sun.security.action",
          "java.base/sun.util.calendar",
          "java.security.jgss/sun.security.krb5");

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

  private DefaultFlags(String usersOptions) {
    this.usersOptions = usersOptions;
  }

  /**
   * @param processors how many the JVM is to see
   * @param usersOptions all that the JVM will get besides these: {@link JvmCommand#allOptions}
   */
  public static List<String> forExecutor(int heapMiB, int processors, String usersOptions) {
    DefaultFlags jvm = new DefaultFlags(usersOptions);
    jvm.flags.add("-Xmx" + heapMiB + "m");
    // Growing a heap costs full collections, while heap pages that are never touched cost nothing.
    jvm.addUnless(
        "-Xms" + heapMiB + "m", List.of("-Xms", "InitialHeapSize", "InitialRAMPercentage"));
    // Nobody waits on a pause here, and G1's barriers slow every task.
    jvm.addUnless(processors == 1 ? "-XX:+UseSerialGC" : "-XX:+UseParallelGC", COLLECTORS);
    // Sizes the collector's and the compiler's threads for this executor's share of the host.
    jvm.addUnless("-XX:ActiveProcessorCount=" + processors, List.of("ActiveProcessorCount"));
    // Code that runs once for each task is not worth the optimising compiler's share of the cores.
    // Code that runs for each record passes these thresholds at once.
    jvm.addUnless("-XX:Tier4InvocationThreshold=30000", TIERS);
    jvm.addUnless("-XX:Tier4MinInvocationThreshold=3000", TIERS);
    jvm.addUnless("-XX:Tier4CompileThreshold=60000", TIERS);
    jvm.compileCiphersEarly();
    // A JVM that has run out of memory may have lost any of its threads.
    jvm.addUnless(
        "-XX:+ExitOnOutOfMemoryError",
        List.of("ExitOnOutOfMemoryError", "CrashOnOutOfMemoryError"));
    // The reason for an exit is taken from stderr.
    jvm.addUnless("-XX:+DisplayVMOutputToStderr", List.of("DisplayVMOutputTo"));
    // A killed JVM would leave its hsperfdata file behind.
    jvm.addUnless("-XX:-UsePerfData", List.of("UsePerfData"));
    if (NativeCode.needsFlag()) {
      // Without it, executors compress with slower Java code.
      jvm.flags.add(NativeCode.FLAG);
    }
    jvm.flags.addAll(openPackages());
    return jvm.flags;
  }

  /**
   * Programs and their Kryo registrators reflect on these packages; the engine does not. A JVM
   * warns of each that it lacks, so those that this JDK lacks are left out.
   */
  public static List<String> openPackages() {
    List<String> flags = new ArrayList<>();
    for (String name : OPEN_PACKAGES) {
      String[] moduleAndPackage = name.split("/");
      Optional<Module> module = ModuleLayer.boot().findModule(moduleAndPackage[0]);
      if (module.isPresent() && module.get().getPackages().contains(moduleAndPackage[1])) {
        flags.add("--add-opens=" + name + "=ALL-UNNAMED");
      }
    }
    return flags;
  }

  /**
   * Only the optimising compiler uses the processor's instructions for AES-GCM, which are 15 times
   * as fast. TLS calls that code once for 16 KiB, so some 60 MB would pass before it counted as
   * hot.
   */
  private void compileCiphersEarly() {
    List<String> rivals = List.of("CompileCommand");
    addUnless("-XX:CompileCommand=quiet", rivals);
    for (String part : List.of("GHASH", "CounterMode")) {
      addUnless(
          "-XX:CompileCommand=CompileThresholdScaling,com.sun.crypto.provider." + part + "::*,0.01",
          rivals);
    }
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
