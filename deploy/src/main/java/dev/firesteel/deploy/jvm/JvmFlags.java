package dev.firesteel.deploy.jvm;

import dev.firesteel.common.Public;
import dev.firesteel.core.cluster.jvm.DefaultFlags;
import dev.firesteel.core.cluster.jvm.JvmCommand;
import dev.firesteel.deploy.protocol.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The {@link DefaultFlags} of an executor that runs on this host. */
@Public
public final class JvmFlags {
  private static final Path HUGE_PAGE_MODES =
      Path.of("/sys/kernel/mm/transparent_hugepage/enabled");

  private JvmFlags() {}

  /** The launcher of the JDK that runs this process. */
  public static String javaProgram() {
    return JvmCommand.javaProgram();
  }

  /**
   * @param usersOptions all that the JVM will get besides these, from its environment too
   */
  public static List<String> forExecutor(Resources resources, String usersOptions) {
    // A Worker may offer more cores than its host has.
    int processors = Math.min(resources.cores(), Runtime.getRuntime().availableProcessors());
    List<String> flags =
        new ArrayList<>(DefaultFlags.forExecutor(resources.memoryMiB(), processors, usersOptions));
    // Tables and groups are read at random, and with small pages most such reads miss the TLB.
    if (givesHugePagesOnRequest() && !usersOptions.contains("Pages")) {
      flags.add("-XX:+UseTransparentHugePages");
    }
    return flags;
  }

  /** Elsewhere the flag is needless, or the JVM warns of it or does not know it. */
  private static boolean givesHugePagesOnRequest() {
    try {
      return Files.readString(HUGE_PAGE_MODES).contains("[madvise]");
    } catch (IOException notLinux) {
      return false;
    }
  }
}
