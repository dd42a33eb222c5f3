package org.apache.spark.resource;

import java.io.Serializable;

/** The addresses of one kind of resource. */
public class ResourceInformation implements Serializable {
  private static final long serialVersionUID = 1L;

  private final String name;
  private final String[] addresses;

  public ResourceInformation(String name, String[] addresses) {
    this.name = name;
    this.addresses = addresses.clone();
  }

  public String name() {
    return name;
  }

  public String[] addresses() {
    return addresses.clone();
  }
}
