package dev.firesteel.deploy.jvm;

import dev.firesteel.common.Public;
import dev.firesteel.core.cluster.jvm.DefaultFlags;
import dev.firesteel.core.cluster.jvm.JvmCommand;
import dev.firesteel.deploy.protocol.Resources;
import java.util.List;

/** The {@link DefaultFlags} of an executor that runs on this host. */
@Public
public final class JvmFlags {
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
    return DefaultFlags.forExecutor(resources.memoryMiB(), processors, usersOptions);
  }
}
