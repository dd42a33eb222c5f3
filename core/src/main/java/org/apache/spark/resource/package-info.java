/** Custom resources, such as GPUs. */
package org.apache.spark.resource;
