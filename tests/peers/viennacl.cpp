// ViennaCL's GEMM, axpy, dot product and CSR product, for viennacl.py to time.
#define VIENNACL_WITH_OPENCL
#define CL_TARGET_OPENCL_VERSION 120
#include <functional>
#include <memory>
#include <viennacl/compressed_matrix.hpp>
#include <viennacl/linalg/inner_prod.hpp>
#include <viennacl/linalg/prod.hpp>
#include <viennacl/matrix.hpp>

namespace
{

// Never destroyed, since drivers hang in their destructors.
std::function<void()> *operation;

template <typename Real> std::function<void()> multiply(size_t n, Real *first, Real *second)
{
    auto *a = new viennacl::matrix<Real>(n, n), *b = new viennacl::matrix<Real>(n, n);
    auto *c = new viennacl::matrix<Real>(n, n);

    // The order is a multiple of ViennaCL's padding.
    viennacl::fast_copy(first, first + n * n, *a);
    viennacl::fast_copy(second, second + n * n, *b);
    return [=] { *c = viennacl::linalg::prod(*a, *b); };
}

template <typename Real>
std::function<void()> choose(const std::string &name, size_t n, Real *first, Real *second,
                             const unsigned *starts, const unsigned *columns, const Real *values)
{
    if (name == "gemm")
        return multiply(n, first, second);

    auto *x = new viennacl::vector<Real>(n), *y = new viennacl::vector<Real>(n);
    viennacl::fast_copy(first, first + n, x->begin());
    viennacl::fast_copy(second, second + n, y->begin());
    if (name == "axpy")
        return [=] { *y += Real(0.7) * *x; };
    if (name == "dot")
        return [=, sum = new viennacl::scalar<Real>(0)] {
            *sum = viennacl::linalg::inner_prod(*x, *y);
        };

    auto *a = new viennacl::compressed_matrix<Real>;
    a->set(starts, columns, values, n, n, starts[n]);
    return [=] { *y = viennacl::linalg::prod(*a, *x); };
}

} // namespace

extern "C" void prepare(const char *device_name, const char *name, int is_double, size_t n,
                        void *first, void *second, unsigned *starts, unsigned *columns,
                        void *values)
{
    for (const auto &device : viennacl::ocl::platform().devices(CL_DEVICE_TYPE_ALL))
        if (device.name().find(device_name) != std::string::npos) {
            viennacl::ocl::setup_context(0, device);
            break;
        }
    operation =
        new std::function<void()>(is_double ? choose(name, n, (double *) first, (double *) second,
                                                     starts, columns, (double *) values)
                                            : choose(name, n, (float *) first, (float *) second,
                                                     starts, columns, (float *) values));
}

extern "C" void launch()
{
    (*operation)();
}

extern "C" void finish()
{
    viennacl::backend::finish();
}
