package results

// member is a subject together with its group.
type member struct {
	*Subject
	group     int
	groupName string
}

// members lists the subjects in the order that measurements number them.
func members(groups []Group) []member {
	var all []member
	for g, group := range groups {
		for i := range group.Subjects {
			all = append(all, member{&group.Subjects[i], g, group.Name})
		}
	}
	return all
}
