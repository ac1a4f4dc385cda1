#pragma once

#include "engine/conversion/prepared.h"
#include "engine/conversion/refined_layer.h"
#include "engine/learning/student.h"

namespace bitpress {

/// The student that stands for `convert(prepared, plan, start)`, except that the inputs of dynamic
/// layers are not rounded. The arguments must outlive it.
class QuantizedStudent {
public:
    QuantizedStudent(const Prepared& prepared, const Plan& plan, const Refinement& start,
                     const Job& job);

    Student& student() { return *m_student; }
    /// With which `convert` gives the student as it is now.
    Refinement refinement() const;

private:
    void addWeights(const Job& job);
    void addVectors();
    void addRanges();

    const Prepared& m_prepared;
    const Plan& m_plan;
    const Refinement& m_start;
    Model m_model;
    Student::Learnables m_learnables;
    /// By layer id, the learnables that are its weight and its bias; the second may be empty.
    std::map<std::string, std::pair<std::string, std::string>> m_layers;
    std::set<std::string> m_vectors;
    /// For each key of `Prepared::ranges`, its learnable.
    std::map<std::string, std::string> m_ranges;
    std::optional<Student> m_student;
};

/// The biases and norm weights of the nodes that `accepts`, unless another
/// node shares them.
std::set<std::string> learnableVectors(const Model& model,
                                       const std::function<bool(const Node&)>& accepts);

} // namespace bitpress
