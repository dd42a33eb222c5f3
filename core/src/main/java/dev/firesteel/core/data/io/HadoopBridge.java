package dev.firesteel.core.data.io;

import java.util.Iterator;
import java.util.ServiceLoader;

/** Finds the services of the firesteel-hadoop module, without loading any of Hadoop's classes. */
public final class HadoopBridge {
  private static final String IN_HADOOPS_RUNTIME =
      "org/apache/hadoop/shaded/com/ctc/wstx/stax/WstxInputFactory.class";
  private static final String IN_THE_BRIDGE =
      "META-INF/services/dev.firesteel.core.data.io.HadoopStorage$Provider";

  private HadoopBridge() {}

  /**
   * Makes an instance of a service.
   *
   * @param purpose what needs it, as the start of a sentence
   * @throws UnsupportedOperationException if the bridge or Hadoop's runtime is missing
   */
  public static <S> S load(Class<S> service, ClassLoader loader, String purpose) {
    Iterator<S> found = ServiceLoader.load(service, loader).iterator();
    if (!isInstalled(loader) || !found.hasNext()) {
      throw new UnsupportedOperationException(
          purpose
              + " needs Hadoop. Add dev.firesteel:firesteel-hadoop, with the hadoop-client-runtime"
              + " that it depends on, to the class path of the driver and the executors.");
    }
    return found.next();
  }

  static boolean isInstalled(ClassLoader loader) {
    return loader.getResource(IN_THE_BRIDGE) != null
        && loader.getResource(IN_HADOOPS_RUNTIME) != null;
  }
}
