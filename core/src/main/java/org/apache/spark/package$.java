package org.apache.spark;

import dev.firesteel.core.driver.Driver;

/** Scala's package object. */
public final class package$ {
  public static final package$ MODULE$ = new package$();

  private package$() {}

  public String SPARK_VERSION() {
    return Driver.SPARK_VERSION;
  }

  public String SPARK_VERSION_SHORT() {
    return Driver.SPARK_VERSION;
  }
}
