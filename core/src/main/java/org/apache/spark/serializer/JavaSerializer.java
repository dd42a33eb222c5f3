package org.apache.spark.serializer;

import java.io.Serializable;
import org.apache.spark.SparkConf;

/** The default: carries whatever Java serialization carries. */
public class JavaSerializer extends Serializer implements Serializable {
  private static final long serialVersionUID = 1;

  public JavaSerializer() {}

  public JavaSerializer(SparkConf conf) {}
}
