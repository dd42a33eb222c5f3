package dev.firesteel.core.env;

/** Facts about the release of Spark whose interfaces Firesteel follows. */
public final class SparkApi {
  public static final String VERSION = "4.3.0";

  private SparkApi() {}
}
