package dev.firesteel.core.data.compression;

/** From Java 24 on, a JVM warns when a library loads native code, unless a flag allowed that. */
public final class NativeCode {
  public static final String FLAG = "--enable-native-access=ALL-UNNAMED";

  private NativeCode() {}

  public static boolean needsFlag() {
    return Runtime.version().feature() >= 24;
  }

  static boolean isWelcome() {
    try {
      return !needsFlag()
          || (Boolean)
              Module.class.getMethod("isNativeAccessEnabled").invoke(NativeCode.class.getModule());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Java 22 added Module.isNativeAccessEnabled.", e);
    }
  }
}
