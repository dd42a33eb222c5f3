package org.apache.spark;

/** A task succeeded. Java programs know Scala's singleton as {@code Success$.MODULE$}. */
public final class Success$ implements TaskEndReason {
  public static final Success$ MODULE$ = new Success$();

  private Success$() {}

  @Override
  public String toString() {
    return "Success";
  }
}
