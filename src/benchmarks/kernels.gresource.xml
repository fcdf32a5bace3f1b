<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/clarena/kernels">
    <file>common/prelude.cl</file>
    <file>dense/gemv.cl</file>
    <file>dense/product-cpu.cl</file>
    <file>dense/product-gpu.cl</file>
    <file>dense/trsm.cl</file>
    <file>latency/latency.cl</file>
    <file>peak/peak.cl</file>
    <file>sparse/cg.cl</file>
    <file>sparse/coo.cl</file>
    <file>sparse/csr.cl</file>
    <file>sparse/ell.cl</file>
    <file>transfer/transfer.cl</file>
    <file>vector/dot.cl</file>
    <file>vector/stream.cl</file>
  </gresource>
</gresources>
