// @generated from sksl.pest by `cargo xtask bless`. Edit the grammar, not this.

#[allow(dead_code, non_camel_case_types, clippy::upper_case_acronyms)]
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub enum Rule {
	r#declarations,
	r#declaration,
	r#global,
	r#directive,
	r#modifiers,
	r#layout,
	r#qualifier,
	r#only_modifiers,
	r#type_name,
	r#dimension,
	r#variables,
	r#more_variables,
	r#declarator,
	r#initializer,
	r#plain_variables,
	r#plain_declaration,
	r#function,
	r#parameter,
	r#structure,
	r#interface_block,
	r#record,
	r#fields,
	r#instances,
	r#block,
	r#statement,
	r#plain_statement,
	r#other_statement,
	r#nested_statement,
	r#expression_statement,
	r#empty_statement,
	r#return_statement,
	r#jump_statement,
	r#if_statement,
	r#while_statement,
	r#do_statement,
	r#for_statement,
	r#for_init,
	r#for_test,
	r#for_step,
	r#condition,
	r#body,
	r#switch_statement,
	r#case,
	r#variables_start,
	r#function_start,
	r#expression,
	r#step,
	r#rare_step,
	r#rare_list,
	r#common_steps,
	r#common_list,
	r#common_step,
	r#plain_item,
	r#with_name,
	r#with_literal,
	r#in_brackets,
	r#call_start,
	r#group_start,
	r#operand,
	r#unary,
	r#term,
	r#semicolon,
	r#close_paren,
	r#close_bracket,
	r#close_brace,
	r#close_header,
	r#close_layout,
	r#skipped,
	r#missing_semicolon,
	r#missing_separator,
	r#missing_expression,
	r#missing_statement,
	r#missing_name,
	r#missing_type,
	r#missing_integer,
	r#missing_colon,
	r#missing_while,
	r#missing_body,
	r#missing_case,
	r#missing_open_paren,
	r#missing_open_brace,
	r#missing_close_paren,
	r#missing_close_bracket,
	r#missing_close_brace,
	r#unclosed_header,
	r#unclosed_layout,
	r#brace_initializer,
	r#braced_values,
	r#local_struct,
	r#stray_statement,
	r#stray_field,
	r#stray_global,
	r#too_deep,
	r#NAME,
	r#LITERAL,
	r#PREFIX,
	r#MODIFIER,
	r#LAYOUT,
	r#IF,
	r#FOR,
	r#WHILE,
	r#DO,
	r#SWITCH,
	r#RETURN,
	r#JUMP,
	r#STRUCT,
	r#ELSE,
	r#CASE,
	r#DEFAULT,
	r#CONTROL,
	r#LABEL,
	r#KEYWORD,
	r#DIRECTIVE,
	r#END,
}
impl Rule {
	pub fn all_rules() -> &'static [Rule] {
		&[
			Rule::r#declarations,
			Rule::r#declaration,
			Rule::r#global,
			Rule::r#directive,
			Rule::r#modifiers,
			Rule::r#layout,
			Rule::r#qualifier,
			Rule::r#only_modifiers,
			Rule::r#type_name,
			Rule::r#dimension,
			Rule::r#variables,
			Rule::r#more_variables,
			Rule::r#declarator,
			Rule::r#initializer,
			Rule::r#plain_variables,
			Rule::r#plain_declaration,
			Rule::r#function,
			Rule::r#parameter,
			Rule::r#structure,
			Rule::r#interface_block,
			Rule::r#record,
			Rule::r#fields,
			Rule::r#instances,
			Rule::r#block,
			Rule::r#statement,
			Rule::r#plain_statement,
			Rule::r#other_statement,
			Rule::r#nested_statement,
			Rule::r#expression_statement,
			Rule::r#empty_statement,
			Rule::r#return_statement,
			Rule::r#jump_statement,
			Rule::r#if_statement,
			Rule::r#while_statement,
			Rule::r#do_statement,
			Rule::r#for_statement,
			Rule::r#for_init,
			Rule::r#for_test,
			Rule::r#for_step,
			Rule::r#condition,
			Rule::r#body,
			Rule::r#switch_statement,
			Rule::r#case,
			Rule::r#variables_start,
			Rule::r#function_start,
			Rule::r#expression,
			Rule::r#step,
			Rule::r#rare_step,
			Rule::r#rare_list,
			Rule::r#common_steps,
			Rule::r#common_list,
			Rule::r#common_step,
			Rule::r#plain_item,
			Rule::r#with_name,
			Rule::r#with_literal,
			Rule::r#in_brackets,
			Rule::r#call_start,
			Rule::r#group_start,
			Rule::r#operand,
			Rule::r#unary,
			Rule::r#term,
			Rule::r#semicolon,
			Rule::r#close_paren,
			Rule::r#close_bracket,
			Rule::r#close_brace,
			Rule::r#close_header,
			Rule::r#close_layout,
			Rule::r#skipped,
			Rule::r#missing_semicolon,
			Rule::r#missing_separator,
			Rule::r#missing_expression,
			Rule::r#missing_statement,
			Rule::r#missing_name,
			Rule::r#missing_type,
			Rule::r#missing_integer,
			Rule::r#missing_colon,
			Rule::r#missing_while,
			Rule::r#missing_body,
			Rule::r#missing_case,
			Rule::r#missing_open_paren,
			Rule::r#missing_open_brace,
			Rule::r#missing_close_paren,
			Rule::r#missing_close_bracket,
			Rule::r#missing_close_brace,
			Rule::r#unclosed_header,
			Rule::r#unclosed_layout,
			Rule::r#brace_initializer,
			Rule::r#braced_values,
			Rule::r#local_struct,
			Rule::r#stray_statement,
			Rule::r#stray_field,
			Rule::r#stray_global,
			Rule::r#too_deep,
			Rule::r#NAME,
			Rule::r#LITERAL,
			Rule::r#PREFIX,
			Rule::r#MODIFIER,
			Rule::r#LAYOUT,
			Rule::r#IF,
			Rule::r#FOR,
			Rule::r#WHILE,
			Rule::r#DO,
			Rule::r#SWITCH,
			Rule::r#RETURN,
			Rule::r#JUMP,
			Rule::r#STRUCT,
			Rule::r#ELSE,
			Rule::r#CASE,
			Rule::r#DEFAULT,
			Rule::r#CONTROL,
			Rule::r#LABEL,
			Rule::r#KEYWORD,
			Rule::r#DIRECTIVE,
			Rule::r#END,
		]
	}
}
#[allow(clippy::all)]
impl ::pest::Parser<Rule> for Grammar {
	fn parse<'i>(
		rule: Rule,
		input: &'i str,
	) -> ::core::result::Result<
		::pest::iterators::Pairs<'i, Rule>,
		::pest::error::Error<Rule>,
	> {
		mod rules {
			#![allow(clippy::upper_case_acronyms)]
			pub mod hidden {
				use super::super::Rule;
				#[inline]
				#[allow(dead_code, non_snake_case, unused_variables)]
				pub fn skip(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					Ok(state)
				}
			}
			pub mod visible {
				use super::super::Rule;
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#declarations(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.sequence(|state| {
							self::r#declaration(state)
								.and_then(|state| { super::hidden::skip(state) })
								.and_then(|state| {
									state
										.optional(|state| {
											state
												.restore_on_err(|state| {
													state
														.sequence(|state| {
															state
																.lookahead(true, |state| { self::r#ANY(state) })
																.and_then(|state| { super::hidden::skip(state) })
																.and_then(|state| { self::r#declaration(state) })
														})
												})
										})
								})
								.and_then(|state| { super::hidden::skip(state) })
								.and_then(|state| {
									state
										.optional(|state| {
											state
												.restore_on_err(|state| {
													state
														.sequence(|state| {
															state
																.lookahead(true, |state| { self::r#ANY(state) })
																.and_then(|state| { super::hidden::skip(state) })
																.and_then(|state| { self::r#declaration(state) })
														})
												})
										})
								})
								.and_then(|state| { super::hidden::skip(state) })
								.and_then(|state| {
									state
										.optional(|state| {
											state
												.restore_on_err(|state| {
													state
														.sequence(|state| {
															state
																.lookahead(true, |state| { self::r#ANY(state) })
																.and_then(|state| { super::hidden::skip(state) })
																.and_then(|state| { self::r#declaration(state) })
														})
												})
										})
								})
								.and_then(|state| { super::hidden::skip(state) })
								.and_then(|state| {
									state
										.optional(|state| {
											state
												.restore_on_err(|state| {
													state
														.sequence(|state| {
															state
																.lookahead(true, |state| { self::r#ANY(state) })
																.and_then(|state| { super::hidden::skip(state) })
																.and_then(|state| { self::r#declaration(state) })
														})
												})
										})
								})
								.and_then(|state| { super::hidden::skip(state) })
								.and_then(|state| {
									state
										.optional(|state| {
											state
												.restore_on_err(|state| {
													state
														.sequence(|state| {
															state
																.lookahead(true, |state| { self::r#ANY(state) })
																.and_then(|state| { super::hidden::skip(state) })
																.and_then(|state| { self::r#declaration(state) })
														})
												})
										})
								})
								.and_then(|state| { super::hidden::skip(state) })
								.and_then(|state| {
									state
										.optional(|state| {
											state
												.restore_on_err(|state| {
													state
														.sequence(|state| {
															state
																.lookahead(true, |state| { self::r#ANY(state) })
																.and_then(|state| { super::hidden::skip(state) })
																.and_then(|state| { self::r#declaration(state) })
														})
												})
										})
								})
								.and_then(|state| { super::hidden::skip(state) })
								.and_then(|state| {
									state
										.optional(|state| {
											state
												.restore_on_err(|state| {
													state
														.sequence(|state| {
															state
																.lookahead(true, |state| { self::r#ANY(state) })
																.and_then(|state| { super::hidden::skip(state) })
																.and_then(|state| { self::r#declaration(state) })
														})
												})
										})
								})
								.and_then(|state| { super::hidden::skip(state) })
								.and_then(|state| {
									state
										.optional(|state| {
											state
												.restore_on_err(|state| {
													state
														.sequence(|state| {
															state
																.lookahead(true, |state| { self::r#ANY(state) })
																.and_then(|state| { super::hidden::skip(state) })
																.and_then(|state| { self::r#declaration(state) })
														})
												})
										})
								})
								.and_then(|state| { super::hidden::skip(state) })
								.and_then(|state| {
									state
										.optional(|state| {
											state
												.restore_on_err(|state| {
													state
														.sequence(|state| {
															state
																.lookahead(true, |state| { self::r#ANY(state) })
																.and_then(|state| { super::hidden::skip(state) })
																.and_then(|state| { self::r#declaration(state) })
														})
												})
										})
								})
								.and_then(|state| { super::hidden::skip(state) })
								.and_then(|state| {
									state
										.optional(|state| {
											state
												.restore_on_err(|state| {
													state
														.sequence(|state| {
															state
																.lookahead(true, |state| { self::r#ANY(state) })
																.and_then(|state| { super::hidden::skip(state) })
																.and_then(|state| { self::r#declaration(state) })
														})
												})
										})
								})
								.and_then(|state| { super::hidden::skip(state) })
								.and_then(|state| {
									state
										.optional(|state| {
											state
												.restore_on_err(|state| {
													state
														.sequence(|state| {
															state
																.lookahead(true, |state| { self::r#ANY(state) })
																.and_then(|state| { super::hidden::skip(state) })
																.and_then(|state| { self::r#declaration(state) })
														})
												})
										})
								})
						})
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#declaration(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					let state = state.check_stack_limit()?;
					state
						.restore_on_err(|state| {
							state
								.sequence(|state| {
									state
										.lookahead(true, |state| { state.match_string("aa(") })
										.and_then(|state| { super::hidden::skip(state) })
										.and_then(|state| { self::r#function(state) })
								})
						})
						.or_else(|state| {
							state
								.restore_on_err(|state| {
									state
										.sequence(|state| {
											self::r#modifiers(state)
												.and_then(|state| { super::hidden::skip(state) })
												.and_then(|state| { self::r#global(state) })
										})
								})
						})
						.or_else(|state| { self::r#directive(state) })
						.or_else(|state| {
							state.restore_on_err(|state| self::r#global(state))
						})
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#global(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					let state = state.check_stack_limit()?;
					self::r#plain_variables(state)
						.or_else(|state| {
							state
								.sequence(|state| {
									state
										.lookahead(true, |state| { self::r#NAME(state) })
										.and_then(|state| { super::hidden::skip(state) })
										.and_then(|state| {
											self::r#interface_block(state)
												.or_else(|state| {
													state.restore_on_err(|state| self::r#function(state))
												})
												.or_else(|state| { self::r#variables(state) })
										})
								})
						})
						.or_else(|state| { self::r#structure(state) })
						.or_else(|state| { self::r#only_modifiers(state) })
						.or_else(|state| {
							state.restore_on_err(|state| self::r#stray_global(state))
						})
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#directive(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.rule(
							Rule::r#directive,
							|state| {
								state
									.sequence(|state| {
										self::r#DIRECTIVE(state)
											.and_then(|state| { super::hidden::skip(state) })
											.and_then(|state| {
												state
													.optional(|state| {
														self::r#LITERAL(state)
															.or_else(|state| {
																state
																	.sequence(|state| {
																		self::r#NAME(state)
																			.and_then(|state| { super::hidden::skip(state) })
																			.and_then(|state| { state.match_string(":") })
																			.and_then(|state| { super::hidden::skip(state) })
																			.and_then(|state| { self::r#NAME(state) })
																	})
															})
													})
											})
									})
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#modifiers(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.atomic(
							::pest::Atomicity::CompoundAtomic,
							|state| {
								state
									.rule(
										Rule::r#modifiers,
										|state| {
											state
												.sequence(|state| {
													self::r#MODIFIER(state)
														.or_else(|state| { state.match_string("n(a=b)") })
														.or_else(|state| { state.match_string("n(a=b,a=b)") })
														.or_else(|state| { self::r#layout(state) })
														.and_then(|state| {
															state
																.repeat(|state| {
																	self::r#MODIFIER(state)
																		.or_else(|state| { state.match_string("n(a=b)") })
																		.or_else(|state| { state.match_string("n(a=b,a=b)") })
																		.or_else(|state| { self::r#layout(state) })
																})
														})
												})
										},
									)
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#layout(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.sequence(|state| {
							self::r#LAYOUT(state)
								.and_then(|state| { super::hidden::skip(state) })
								.and_then(|state| {
									state
										.sequence(|state| {
											state
												.match_string("(")
												.and_then(|state| { super::hidden::skip(state) })
												.and_then(|state| { self::r#qualifier(state) })
												.and_then(|state| { super::hidden::skip(state) })
												.and_then(|state| {
													state
														.sequence(|state| {
															state
																.optional(|state| {
																	state
																		.sequence(|state| {
																			state
																				.match_string(",")
																				.and_then(|state| { super::hidden::skip(state) })
																				.and_then(|state| { self::r#qualifier(state) })
																		})
																		.and_then(|state| {
																			state
																				.repeat(|state| {
																					state
																						.sequence(|state| {
																							super::hidden::skip(state)
																								.and_then(|state| {
																									state
																										.sequence(|state| {
																											state
																												.match_string(",")
																												.and_then(|state| { super::hidden::skip(state) })
																												.and_then(|state| { self::r#qualifier(state) })
																										})
																								})
																						})
																				})
																		})
																})
														})
												})
												.and_then(|state| { super::hidden::skip(state) })
												.and_then(|state| { self::r#close_layout(state) })
										})
										.or_else(|state| { self::r#missing_open_paren(state) })
								})
						})
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#qualifier(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					let state = state.check_stack_limit()?;
					state
						.match_string("a=b")
						.or_else(|state| {
							state
								.sequence(|state| {
									self::r#NAME(state)
										.and_then(|state| { super::hidden::skip(state) })
										.and_then(|state| {
											state
												.optional(|state| {
													state
														.sequence(|state| {
															state
																.match_string("=")
																.and_then(|state| { super::hidden::skip(state) })
																.and_then(|state| {
																	self::r#LITERAL(state)
																		.or_else(|state| { self::r#NAME(state) })
																		.or_else(|state| { self::r#missing_integer(state) })
																})
														})
												})
										})
								})
						})
						.or_else(|state| { self::r#missing_name(state) })
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#only_modifiers(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.rule(
							Rule::r#only_modifiers,
							|state| { state.match_string(";") },
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#type_name(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.sequence(|state| {
							self::r#NAME(state)
								.and_then(|state| { super::hidden::skip(state) })
								.and_then(|state| {
									state
										.sequence(|state| {
											state
												.optional(|state| {
													self::r#dimension(state)
														.and_then(|state| {
															state
																.repeat(|state| {
																	state
																		.sequence(|state| {
																			super::hidden::skip(state)
																				.and_then(|state| { self::r#dimension(state) })
																		})
																})
														})
												})
										})
								})
						})
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#dimension(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					let state = state.check_stack_limit()?;
					state
						.match_string("[b]")
						.or_else(|state| {
							state
								.sequence(|state| {
									state
										.match_string("[")
										.and_then(|state| { super::hidden::skip(state) })
										.and_then(|state| {
											state
												.match_string("]")
												.or_else(|state| {
													state
														.sequence(|state| {
															self::r#expression(state)
																.and_then(|state| { super::hidden::skip(state) })
																.and_then(|state| { self::r#close_bracket(state) })
														})
												})
										})
								})
						})
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#variables(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.rule(
							Rule::r#variables,
							|state| {
								state
									.atomic(
										::pest::Atomicity::Atomic,
										|state| {
											state
												.sequence(|state| {
													self::r#type_name(state)
														.and_then(|state| { self::r#declarator(state) })
														.and_then(|state| { self::r#more_variables(state) })
												})
										},
									)
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#more_variables(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					let state = state.check_stack_limit()?;
					state
						.match_string(";")
						.or_else(|state| {
							state
								.sequence(|state| {
									state
										.sequence(|state| {
											state
												.optional(|state| {
													state
														.sequence(|state| {
															state
																.match_string(",")
																.and_then(|state| { super::hidden::skip(state) })
																.and_then(|state| { self::r#declarator(state) })
														})
														.and_then(|state| {
															state
																.repeat(|state| {
																	state
																		.sequence(|state| {
																			super::hidden::skip(state)
																				.and_then(|state| {
																					state
																						.sequence(|state| {
																							state
																								.match_string(",")
																								.and_then(|state| { super::hidden::skip(state) })
																								.and_then(|state| { self::r#declarator(state) })
																						})
																				})
																		})
																})
														})
												})
										})
										.and_then(|state| { super::hidden::skip(state) })
										.and_then(|state| { self::r#semicolon(state) })
								})
						})
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#declarator(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					let state = state.check_stack_limit()?;
					state
						.sequence(|state| {
							self::r#NAME(state)
								.and_then(|state| { super::hidden::skip(state) })
								.and_then(|state| {
									state
										.sequence(|state| {
											state
												.optional(|state| {
													self::r#dimension(state)
														.and_then(|state| {
															state
																.repeat(|state| {
																	state
																		.sequence(|state| {
																			super::hidden::skip(state)
																				.and_then(|state| { self::r#dimension(state) })
																		})
																})
														})
												})
										})
								})
								.and_then(|state| { super::hidden::skip(state) })
								.and_then(|state| {
									state
										.optional(|state| {
											state
												.sequence(|state| {
													state
														.match_string("=")
														.and_then(|state| { super::hidden::skip(state) })
														.and_then(|state| { self::r#initializer(state) })
												})
										})
								})
						})
						.or_else(|state| { self::r#missing_name(state) })
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#initializer(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					let state = state.check_stack_limit()?;
					self::r#brace_initializer(state)
						.or_else(|state| {
							state
								.sequence(|state| {
									self::r#operand(state)
										.and_then(|state| { super::hidden::skip(state) })
										.and_then(|state| { self::r#common_steps(state) })
										.and_then(|state| { super::hidden::skip(state) })
										.and_then(|state| {
											state
												.sequence(|state| {
													state
														.optional(|state| {
															self::r#rare_step(state)
																.and_then(|state| {
																	state
																		.repeat(|state| {
																			state
																				.sequence(|state| {
																					super::hidden::skip(state)
																						.and_then(|state| { self::r#rare_step(state) })
																				})
																		})
																})
														})
												})
										})
								})
						})
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#plain_variables(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.rule(
							Rule::r#plain_variables,
							|state| {
								state
									.atomic(
										::pest::Atomicity::Atomic,
										|state| {
											self::r#plain_declaration(state)
												.or_else(|state| { state.match_string("aa[];") })
												.or_else(|state| { state.match_string("aa[a];") })
												.or_else(|state| { state.match_string("aa[b];") })
										},
									)
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#plain_declaration(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					let state = state.check_stack_limit()?;
					state
						.match_string("aa;")
						.or_else(|state| {
							state
								.sequence(|state| {
									state
										.match_string("aa=")
										.and_then(|state| { super::hidden::skip(state) })
										.and_then(|state| { self::r#unary(state) })
										.and_then(|state| { super::hidden::skip(state) })
										.and_then(|state| { self::r#common_steps(state) })
										.and_then(|state| { super::hidden::skip(state) })
										.and_then(|state| {
											state
												.match_string(";")
												.or_else(|state| {
													state
														.sequence(|state| {
															state
																.sequence(|state| {
																	state
																		.optional(|state| {
																			self::r#rare_step(state)
																				.and_then(|state| {
																					state
																						.repeat(|state| {
																							state
																								.sequence(|state| {
																									super::hidden::skip(state)
																										.and_then(|state| { self::r#rare_step(state) })
																								})
																						})
																				})
																		})
																})
																.and_then(|state| { super::hidden::skip(state) })
																.and_then(|state| { self::r#more_variables(state) })
														})
												})
										})
								})
						})
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#function(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.atomic(
							::pest::Atomicity::CompoundAtomic,
							|state| {
								state
									.rule(
										Rule::r#function,
										|state| {
											state
												.sequence(|state| {
													state
														.match_string("aa(")
														.or_else(|state| {
															state
																.sequence(|state| {
																	self::r#type_name(state)
																		.and_then(|state| { self::r#NAME(state) })
																		.and_then(|state| { state.match_string("(") })
																})
														})
														.and_then(|state| {
															state
																.match_string(")")
																.or_else(|state| {
																	state
																		.sequence(|state| {
																			self::r#parameter(state)
																				.and_then(|state| {
																					state
																						.repeat(|state| {
																							state
																								.sequence(|state| {
																									state
																										.match_string(",")
																										.and_then(|state| { self::r#parameter(state) })
																								})
																						})
																				})
																				.and_then(|state| { self::r#close_header(state) })
																		})
																})
														})
														.and_then(|state| {
															state
																.restore_on_err(|state| self::r#block(state))
																.or_else(|state| { state.match_string(";") })
																.or_else(|state| {
																	state.restore_on_err(|state| self::r#missing_body(state))
																})
														})
												})
										},
									)
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#parameter(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.rule(
							Rule::r#parameter,
							|state| {
								state
									.sequence(|state| {
										state
											.match_string("aa")
											.and_then(|state| { super::hidden::skip(state) })
											.and_then(|state| {
												state.lookahead(false, |state| { state.match_string("[") })
											})
									})
									.or_else(|state| {
										state
											.sequence(|state| {
												state
													.optional(|state| { self::r#modifiers(state) })
													.and_then(|state| { super::hidden::skip(state) })
													.and_then(|state| {
														state
															.sequence(|state| {
																self::r#type_name(state)
																	.and_then(|state| { super::hidden::skip(state) })
																	.and_then(|state| {
																		state.optional(|state| { self::r#NAME(state) })
																	})
																	.and_then(|state| { super::hidden::skip(state) })
																	.and_then(|state| {
																		state
																			.sequence(|state| {
																				state
																					.optional(|state| {
																						self::r#dimension(state)
																							.and_then(|state| {
																								state
																									.repeat(|state| {
																										state
																											.sequence(|state| {
																												super::hidden::skip(state)
																													.and_then(|state| { self::r#dimension(state) })
																											})
																									})
																							})
																					})
																			})
																	})
															})
															.or_else(|state| { self::r#missing_type(state) })
													})
											})
									})
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#structure(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.rule(
							Rule::r#structure,
							|state| {
								state
									.sequence(|state| {
										self::r#STRUCT(state)
											.and_then(|state| { super::hidden::skip(state) })
											.and_then(|state| {
												self::r#NAME(state)
													.or_else(|state| { self::r#missing_name(state) })
											})
											.and_then(|state| { super::hidden::skip(state) })
											.and_then(|state| {
												self::r#record(state)
													.or_else(|state| { self::r#missing_open_brace(state) })
											})
									})
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#interface_block(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.rule(
							Rule::r#interface_block,
							|state| {
								state
									.sequence(|state| {
										self::r#NAME(state)
											.and_then(|state| { super::hidden::skip(state) })
											.and_then(|state| { self::r#record(state) })
									})
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#record(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.sequence(|state| {
							state
								.match_string("{")
								.and_then(|state| { super::hidden::skip(state) })
								.and_then(|state| { self::r#fields(state) })
								.and_then(|state| { super::hidden::skip(state) })
								.and_then(|state| {
									state
										.match_string("};")
										.or_else(|state| { state.match_string("}a;") })
										.or_else(|state| {
											state
												.sequence(|state| {
													self::r#close_brace(state)
														.and_then(|state| { super::hidden::skip(state) })
														.and_then(|state| {
															state.optional(|state| { self::r#instances(state) })
														})
														.and_then(|state| { super::hidden::skip(state) })
														.and_then(|state| { self::r#semicolon(state) })
												})
										})
								})
						})
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#fields(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.atomic(
							::pest::Atomicity::CompoundAtomic,
							|state| {
								state
									.rule(
										Rule::r#fields,
										|state| {
											state
												.repeat(|state| {
													self::r#plain_variables(state)
														.or_else(|state| {
															state
																.sequence(|state| {
																	state
																		.lookahead(false, |state| { state.match_string("}") })
																		.and_then(|state| {
																			state
																				.lookahead(false, |state| { self::r#function_start(state) })
																		})
																		.and_then(|state| {
																			state.optional(|state| { self::r#modifiers(state) })
																		})
																		.and_then(|state| {
																			self::r#variables(state)
																				.or_else(|state| { self::r#stray_field(state) })
																		})
																})
														})
												})
										},
									)
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#instances(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.sequence(|state| {
							state
								.lookahead(true, |state| { self::r#NAME(state) })
								.and_then(|state| { super::hidden::skip(state) })
								.and_then(|state| {
									state
										.lookahead(
											false,
											|state| {
												state
													.sequence(|state| {
														self::r#NAME(state)
															.and_then(|state| { super::hidden::skip(state) })
															.and_then(|state| { self::r#NAME(state) })
													})
											},
										)
								})
								.and_then(|state| { super::hidden::skip(state) })
								.and_then(|state| { self::r#declarator(state) })
								.and_then(|state| { super::hidden::skip(state) })
								.and_then(|state| {
									state
										.sequence(|state| {
											state
												.optional(|state| {
													state
														.sequence(|state| {
															state
																.match_string(",")
																.and_then(|state| { super::hidden::skip(state) })
																.and_then(|state| { self::r#declarator(state) })
														})
														.and_then(|state| {
															state
																.repeat(|state| {
																	state
																		.sequence(|state| {
																			super::hidden::skip(state)
																				.and_then(|state| {
																					state
																						.sequence(|state| {
																							state
																								.match_string(",")
																								.and_then(|state| { super::hidden::skip(state) })
																								.and_then(|state| { self::r#declarator(state) })
																						})
																				})
																		})
																})
														})
												})
										})
								})
						})
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#block(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.atomic(
							::pest::Atomicity::CompoundAtomic,
							|state| {
								state
									.rule(
										Rule::r#block,
										|state| {
											state
												.sequence(|state| {
													state
														.match_string("{")
														.and_then(|state| {
															state
																.repeat(|state| {
																	state.restore_on_err(|state| self::r#statement(state))
																})
														})
														.and_then(|state| { self::r#close_brace(state) })
												})
										},
									)
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#statement(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					let state = state.check_stack_limit()?;
					self::r#plain_statement(state)
						.or_else(|state| {
							state
								.restore_on_err(|state| {
									state
										.sequence(|state| {
											state
												.lookahead(false, |state| { state.match_string("}") })
												.and_then(|state| { super::hidden::skip(state) })
												.and_then(|state| { self::r#other_statement(state) })
										})
								})
						})
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#plain_statement(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.rule(
							Rule::r#plain_statement,
							|state| {
								state
									.atomic(
										::pest::Atomicity::Atomic,
										|state| {
											self::r#plain_declaration(state)
												.or_else(|state| {
													state
														.sequence(|state| {
															self::r#NAME(state)
																.or_else(|state| { state.match_string("Fa") })
																.or_else(|state| { state.match_string("Fb") })
																.and_then(|state| { self::r#common_list(state) })
																.and_then(|state| {
																	state
																		.match_string(";")
																		.or_else(|state| {
																			state
																				.sequence(|state| {
																					self::r#rare_list(state)
																						.and_then(|state| { state.match_string(";") })
																				})
																		})
																})
														})
												})
										},
									)
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#other_statement(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					let state = state.check_stack_limit()?;
					state
						.restore_on_err(|state| {
							state
								.sequence(|state| {
									state
										.lookahead(
											true,
											|state| {
												self::r#CONTROL(state)
													.or_else(|state| { state.match_string("{") })
											},
										)
										.and_then(|state| { super::hidden::skip(state) })
										.and_then(|state| { self::r#nested_statement(state) })
								})
						})
						.or_else(|state| {
							state
								.sequence(|state| {
									self::r#modifiers(state)
										.and_then(|state| { super::hidden::skip(state) })
										.and_then(|state| {
											self::r#plain_variables(state)
												.or_else(|state| { self::r#variables(state) })
												.or_else(|state| { self::r#missing_type(state) })
										})
								})
						})
						.or_else(|state| { self::r#return_statement(state) })
						.or_else(|state| {
							state
								.sequence(|state| {
									state
										.lookahead(true, |state| { self::r#NAME(state) })
										.and_then(|state| { super::hidden::skip(state) })
										.and_then(|state| {
											state
												.sequence(|state| {
													state
														.lookahead(
															false,
															|state| { self::r#variables_start(state) },
														)
														.and_then(|state| { super::hidden::skip(state) })
														.and_then(|state| { self::r#expression_statement(state) })
												})
												.or_else(|state| {
													state
														.sequence(|state| {
															state
																.lookahead(false, |state| { self::r#function_start(state) })
																.and_then(|state| { super::hidden::skip(state) })
																.and_then(|state| { self::r#variables(state) })
														})
												})
										})
								})
						})
						.or_else(|state| { self::r#jump_statement(state) })
						.or_else(|state| { self::r#empty_statement(state) })
						.or_else(|state| {
							state
								.sequence(|state| {
									state
										.lookahead(false, |state| { self::r#NAME(state) })
										.and_then(|state| { super::hidden::skip(state) })
										.and_then(|state| { self::r#expression_statement(state) })
								})
						})
						.or_else(|state| { self::r#local_struct(state) })
						.or_else(|state| { self::r#stray_statement(state) })
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#nested_statement(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					let state = state.check_stack_limit()?;
					state
						.sequence(|state| {
							state
								.stack_match_peek_slice(
									50i32,
									::core::option::Option::Some(51i32),
									::pest::MatchDir::BottomToTop,
								)
								.and_then(|state| { super::hidden::skip(state) })
								.and_then(|state| { self::r#too_deep(state) })
						})
						.or_else(|state| {
							state
								.restore_on_err(|state| {
									state
										.sequence(|state| {
											state
												.stack_push(|state| state.match_string(""))
												.and_then(|state| { super::hidden::skip(state) })
												.and_then(|state| {
													state
														.restore_on_err(|state| self::r#if_statement(state))
														.or_else(|state| {
															state.restore_on_err(|state| self::r#for_statement(state))
														})
														.or_else(|state| {
															state.restore_on_err(|state| self::r#block(state))
														})
														.or_else(|state| {
															state.restore_on_err(|state| self::r#while_statement(state))
														})
														.or_else(|state| {
															state.restore_on_err(|state| self::r#do_statement(state))
														})
														.or_else(|state| {
															state
																.restore_on_err(|state| self::r#switch_statement(state))
														})
												})
												.and_then(|state| { super::hidden::skip(state) })
												.and_then(|state| { self::r#DROP(state) })
										})
								})
						})
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#expression_statement(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.rule(
							Rule::r#expression_statement,
							|state| {
								state
									.atomic(
										::pest::Atomicity::Atomic,
										|state| {
											state
												.sequence(|state| {
													self::r#unary(state)
														.and_then(|state| { self::r#common_list(state) })
														.and_then(|state| { self::r#rare_list(state) })
														.and_then(|state| { self::r#semicolon(state) })
												})
										},
									)
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#empty_statement(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.rule(
							Rule::r#empty_statement,
							|state| { state.match_string(";") },
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#return_statement(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.rule(
							Rule::r#return_statement,
							|state| {
								state
									.atomic(
										::pest::Atomicity::Atomic,
										|state| {
											state
												.sequence(|state| {
													self::r#RETURN(state)
														.and_then(|state| {
															state
																.match_string(";")
																.or_else(|state| {
																	state
																		.sequence(|state| {
																			state
																				.lookahead(true, |state| { state.match_string("}") })
																				.and_then(|state| { self::r#missing_semicolon(state) })
																		})
																})
																.or_else(|state| {
																	state
																		.sequence(|state| {
																			self::r#expression(state)
																				.and_then(|state| { self::r#semicolon(state) })
																		})
																})
														})
												})
										},
									)
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#jump_statement(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.rule(
							Rule::r#jump_statement,
							|state| {
								state
									.sequence(|state| {
										self::r#JUMP(state)
											.and_then(|state| { super::hidden::skip(state) })
											.and_then(|state| { self::r#semicolon(state) })
									})
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#if_statement(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.rule(
							Rule::r#if_statement,
							|state| {
								state
									.sequence(|state| {
										self::r#IF(state)
											.and_then(|state| { super::hidden::skip(state) })
											.and_then(|state| { self::r#condition(state) })
											.and_then(|state| { super::hidden::skip(state) })
											.and_then(|state| { self::r#body(state) })
											.and_then(|state| { super::hidden::skip(state) })
											.and_then(|state| {
												state
													.optional(|state| {
														state
															.restore_on_err(|state| {
																state
																	.sequence(|state| {
																		self::r#ELSE(state)
																			.and_then(|state| { super::hidden::skip(state) })
																			.and_then(|state| { self::r#body(state) })
																	})
															})
													})
											})
									})
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#while_statement(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.rule(
							Rule::r#while_statement,
							|state| {
								state
									.sequence(|state| {
										self::r#WHILE(state)
											.and_then(|state| { super::hidden::skip(state) })
											.and_then(|state| { self::r#condition(state) })
											.and_then(|state| { super::hidden::skip(state) })
											.and_then(|state| { self::r#body(state) })
									})
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#do_statement(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.rule(
							Rule::r#do_statement,
							|state| {
								state
									.sequence(|state| {
										self::r#DO(state)
											.and_then(|state| { super::hidden::skip(state) })
											.and_then(|state| { self::r#body(state) })
											.and_then(|state| { super::hidden::skip(state) })
											.and_then(|state| {
												state
													.sequence(|state| {
														self::r#WHILE(state)
															.and_then(|state| { super::hidden::skip(state) })
															.and_then(|state| { self::r#condition(state) })
															.and_then(|state| { super::hidden::skip(state) })
															.and_then(|state| { self::r#semicolon(state) })
													})
													.or_else(|state| { self::r#missing_while(state) })
											})
									})
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#for_statement(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.rule(
							Rule::r#for_statement,
							|state| {
								state
									.sequence(|state| {
										self::r#FOR(state)
											.and_then(|state| { super::hidden::skip(state) })
											.and_then(|state| {
												state
													.sequence(|state| {
														state
															.match_string("(")
															.and_then(|state| { super::hidden::skip(state) })
															.and_then(|state| { self::r#for_init(state) })
															.and_then(|state| { super::hidden::skip(state) })
															.and_then(|state| { self::r#for_test(state) })
															.and_then(|state| { super::hidden::skip(state) })
															.and_then(|state| { self::r#for_step(state) })
													})
													.or_else(|state| { self::r#missing_open_paren(state) })
											})
											.and_then(|state| { super::hidden::skip(state) })
											.and_then(|state| { self::r#body(state) })
									})
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#for_init(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					let state = state.check_stack_limit()?;
					self::r#plain_variables(state)
						.or_else(|state| {
							state
								.sequence(|state| {
									state
										.lookahead(true, |state| { self::r#variables_start(state) })
										.and_then(|state| { super::hidden::skip(state) })
										.and_then(|state| { self::r#variables(state) })
								})
						})
						.or_else(|state| {
							state
								.sequence(|state| {
									self::r#modifiers(state)
										.and_then(|state| { super::hidden::skip(state) })
										.and_then(|state| {
											self::r#variables(state)
												.or_else(|state| { self::r#missing_type(state) })
										})
								})
						})
						.or_else(|state| { self::r#empty_statement(state) })
						.or_else(|state| { self::r#expression_statement(state) })
						.or_else(|state| { self::r#missing_expression(state) })
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#for_test(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					let state = state.check_stack_limit()?;
					state
						.match_string("agb;")
						.or_else(|state| { state.match_string("aga;") })
						.or_else(|state| { state.match_string(";") })
						.or_else(|state| {
							state
								.sequence(|state| {
									self::r#expression(state)
										.and_then(|state| { super::hidden::skip(state) })
										.and_then(|state| {
											state
												.match_string(";")
												.or_else(|state| { self::r#missing_separator(state) })
										})
								})
						})
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#for_step(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					let state = state.check_stack_limit()?;
					state
						.match_string("ad)")
						.or_else(|state| { state.match_string("da)") })
						.or_else(|state| { state.match_string(")") })
						.or_else(|state| {
							state
								.sequence(|state| {
									self::r#expression(state)
										.and_then(|state| { super::hidden::skip(state) })
										.and_then(|state| { self::r#close_header(state) })
								})
						})
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#condition(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					let state = state.check_stack_limit()?;
					state
						.sequence(|state| {
							state
								.match_string("(")
								.and_then(|state| { super::hidden::skip(state) })
								.and_then(|state| { self::r#operand(state) })
								.and_then(|state| { super::hidden::skip(state) })
								.and_then(|state| { self::r#common_list(state) })
								.and_then(|state| { super::hidden::skip(state) })
								.and_then(|state| {
									state
										.match_string(")")
										.or_else(|state| {
											state
												.sequence(|state| {
													self::r#rare_list(state)
														.and_then(|state| { super::hidden::skip(state) })
														.and_then(|state| { self::r#close_header(state) })
												})
										})
								})
						})
						.or_else(|state| { self::r#missing_open_paren(state) })
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#body(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					let state = state.check_stack_limit()?;
					state
						.restore_on_err(|state| self::r#block(state))
						.or_else(|state| {
							state.restore_on_err(|state| self::r#statement(state))
						})
						.or_else(|state| { self::r#missing_statement(state) })
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#switch_statement(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.rule(
							Rule::r#switch_statement,
							|state| {
								state
									.sequence(|state| {
										self::r#SWITCH(state)
											.and_then(|state| { super::hidden::skip(state) })
											.and_then(|state| { self::r#condition(state) })
											.and_then(|state| { super::hidden::skip(state) })
											.and_then(|state| {
												state
													.sequence(|state| {
														state
															.match_string("{")
															.and_then(|state| { super::hidden::skip(state) })
															.and_then(|state| {
																state
																	.optional(|state| {
																		state.restore_on_err(|state| self::r#missing_case(state))
																	})
															})
															.and_then(|state| { super::hidden::skip(state) })
															.and_then(|state| {
																state
																	.sequence(|state| {
																		state
																			.optional(|state| {
																				state
																					.restore_on_err(|state| self::r#case(state))
																					.and_then(|state| {
																						state
																							.repeat(|state| {
																								state
																									.sequence(|state| {
																										super::hidden::skip(state)
																											.and_then(|state| {
																												state.restore_on_err(|state| self::r#case(state))
																											})
																									})
																							})
																					})
																			})
																	})
															})
															.and_then(|state| { super::hidden::skip(state) })
															.and_then(|state| { self::r#close_brace(state) })
													})
													.or_else(|state| { self::r#missing_open_brace(state) })
											})
									})
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#case(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.rule(
							Rule::r#case,
							|state| {
								state
									.sequence(|state| {
										state
											.sequence(|state| {
												self::r#CASE(state)
													.and_then(|state| { super::hidden::skip(state) })
													.and_then(|state| { self::r#expression(state) })
											})
											.or_else(|state| { self::r#DEFAULT(state) })
											.and_then(|state| { super::hidden::skip(state) })
											.and_then(|state| {
												state
													.match_string(":")
													.or_else(|state| { self::r#missing_colon(state) })
											})
											.and_then(|state| { super::hidden::skip(state) })
											.and_then(|state| {
												state
													.sequence(|state| {
														state
															.optional(|state| {
																state
																	.restore_on_err(|state| {
																		state
																			.sequence(|state| {
																				state
																					.lookahead(false, |state| { self::r#LABEL(state) })
																					.and_then(|state| { super::hidden::skip(state) })
																					.and_then(|state| { self::r#statement(state) })
																			})
																	})
																	.and_then(|state| {
																		state
																			.repeat(|state| {
																				state
																					.sequence(|state| {
																						super::hidden::skip(state)
																							.and_then(|state| {
																								state
																									.restore_on_err(|state| {
																										state
																											.sequence(|state| {
																												state
																													.lookahead(false, |state| { self::r#LABEL(state) })
																													.and_then(|state| { super::hidden::skip(state) })
																													.and_then(|state| { self::r#statement(state) })
																											})
																									})
																							})
																					})
																			})
																	})
															})
													})
											})
									})
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#variables_start(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.sequence(|state| {
							self::r#NAME(state)
								.and_then(|state| { super::hidden::skip(state) })
								.and_then(|state| {
									self::r#NAME(state)
										.or_else(|state| {
											state
												.sequence(|state| {
													state
														.sequence(|state| {
															self::r#dimension(state)
																.and_then(|state| { super::hidden::skip(state) })
																.and_then(|state| {
																	state
																		.sequence(|state| {
																			state
																				.optional(|state| {
																					self::r#dimension(state)
																						.and_then(|state| {
																							state
																								.repeat(|state| {
																									state
																										.sequence(|state| {
																											super::hidden::skip(state)
																												.and_then(|state| { self::r#dimension(state) })
																										})
																								})
																						})
																				})
																		})
																})
														})
														.and_then(|state| { super::hidden::skip(state) })
														.and_then(|state| { self::r#NAME(state) })
												})
										})
								})
						})
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#function_start(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.sequence(|state| {
							self::r#NAME(state)
								.and_then(|state| { super::hidden::skip(state) })
								.and_then(|state| { self::r#NAME(state) })
								.and_then(|state| { super::hidden::skip(state) })
								.and_then(|state| { state.match_string("(") })
								.and_then(|state| { super::hidden::skip(state) })
								.and_then(|state| {
									state
										.sequence(|state| {
											state
												.optional(|state| {
													state
														.sequence(|state| {
															state
																.lookahead(
																	false,
																	|state| {
																		state
																			.match_range('('..')')
																			.or_else(|state| { state.match_string(";") })
																			.or_else(|state| { state.match_string("{") })
																			.or_else(|state| { state.match_string("}") })
																	},
																)
																.and_then(|state| { super::hidden::skip(state) })
																.and_then(|state| { self::r#ANY(state) })
														})
														.and_then(|state| {
															state
																.repeat(|state| {
																	state
																		.sequence(|state| {
																			super::hidden::skip(state)
																				.and_then(|state| {
																					state
																						.sequence(|state| {
																							state
																								.lookahead(
																									false,
																									|state| {
																										state
																											.match_range('('..')')
																											.or_else(|state| { state.match_string(";") })
																											.or_else(|state| { state.match_string("{") })
																											.or_else(|state| { state.match_string("}") })
																									},
																								)
																								.and_then(|state| { super::hidden::skip(state) })
																								.and_then(|state| { self::r#ANY(state) })
																						})
																				})
																		})
																})
														})
												})
										})
								})
								.and_then(|state| { super::hidden::skip(state) })
								.and_then(|state| { state.match_string(")") })
								.and_then(|state| { super::hidden::skip(state) })
								.and_then(|state| { state.match_string("{") })
						})
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#expression(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.sequence(|state| {
							self::r#operand(state)
								.and_then(|state| { super::hidden::skip(state) })
								.and_then(|state| { self::r#common_list(state) })
								.and_then(|state| { super::hidden::skip(state) })
								.and_then(|state| { self::r#rare_list(state) })
						})
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#step(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					let state = state.check_stack_limit()?;
					state
						.sequence(|state| {
							state
								.match_range('f'..'g')
								.or_else(|state| { state.match_string("=") })
								.and_then(|state| { super::hidden::skip(state) })
								.and_then(|state| { self::r#operand(state) })
						})
						.or_else(|state| {
							state
								.sequence(|state| {
									state
										.match_string("[")
										.and_then(|state| { super::hidden::skip(state) })
										.and_then(|state| {
											state
												.match_string("]")
												.or_else(|state| {
													state
														.sequence(|state| {
															self::r#operand(state)
																.and_then(|state| { super::hidden::skip(state) })
																.and_then(|state| { self::r#common_list(state) })
																.and_then(|state| { super::hidden::skip(state) })
																.and_then(|state| {
																	state
																		.match_string("]")
																		.or_else(|state| {
																			state
																				.sequence(|state| {
																					self::r#rare_list(state)
																						.and_then(|state| { super::hidden::skip(state) })
																						.and_then(|state| { self::r#close_bracket(state) })
																				})
																		})
																})
														})
												})
										})
								})
						})
						.or_else(|state| {
							state
								.sequence(|state| {
									state
										.match_string("(")
										.and_then(|state| { super::hidden::skip(state) })
										.and_then(|state| {
											state
												.match_string(")")
												.or_else(|state| {
													state
														.sequence(|state| {
															self::r#operand(state)
																.and_then(|state| { super::hidden::skip(state) })
																.and_then(|state| { self::r#common_list(state) })
																.and_then(|state| { super::hidden::skip(state) })
																.and_then(|state| {
																	state
																		.match_string(")")
																		.or_else(|state| {
																			state
																				.sequence(|state| {
																					self::r#rare_list(state)
																						.and_then(|state| { super::hidden::skip(state) })
																						.and_then(|state| { self::r#close_paren(state) })
																				})
																		})
																})
														})
												})
										})
								})
						})
						.or_else(|state| { state.match_range('c'..'d') })
						.or_else(|state| {
							state
								.sequence(|state| {
									state
										.match_string("?")
										.and_then(|state| { super::hidden::skip(state) })
										.and_then(|state| { self::r#expression(state) })
										.and_then(|state| { super::hidden::skip(state) })
										.and_then(|state| {
											state
												.match_string(":")
												.or_else(|state| { self::r#missing_colon(state) })
										})
										.and_then(|state| { super::hidden::skip(state) })
										.and_then(|state| { self::r#operand(state) })
								})
						})
						.or_else(|state| {
							state
								.sequence(|state| {
									state
										.match_string(".")
										.and_then(|state| { super::hidden::skip(state) })
										.and_then(|state| { self::r#missing_name(state) })
								})
						})
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#rare_step(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.sequence(|state| {
							state
								.lookahead(false, |state| { self::r#END(state) })
								.and_then(|state| { super::hidden::skip(state) })
								.and_then(|state| { self::r#step(state) })
								.and_then(|state| { super::hidden::skip(state) })
								.and_then(|state| { self::r#common_steps(state) })
						})
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#rare_list(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.rule(
							Rule::r#rare_list,
							|state| {
								state
									.atomic(
										::pest::Atomicity::Atomic,
										|state| {
											state
												.repeat(|state| {
													state
														.sequence(|state| {
															state
																.lookahead(false, |state| { self::r#END(state) })
																.and_then(|state| {
																	state
																		.sequence(|state| {
																			state
																				.match_string(",")
																				.and_then(|state| { self::r#operand(state) })
																		})
																		.or_else(|state| { self::r#step(state) })
																})
																.and_then(|state| { self::r#common_list(state) })
														})
												})
										},
									)
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#common_steps(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.rule(
							Rule::r#common_steps,
							|state| {
								state
									.atomic(
										::pest::Atomicity::Atomic,
										|state| {
											state.repeat(|state| { self::r#common_step(state) })
										},
									)
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#common_list(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.rule(
							Rule::r#common_list,
							|state| {
								state
									.atomic(
										::pest::Atomicity::Atomic,
										|state| {
											state
												.repeat(|state| {
													self::r#plain_item(state)
														.or_else(|state| { self::r#common_step(state) })
												})
										},
									)
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#common_step(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					let state = state.check_stack_limit()?;
					self::r#with_name(state)
						.or_else(|state| { self::r#with_literal(state) })
						.or_else(|state| { self::r#in_brackets(state) })
						.or_else(|state| {
							state
								.sequence(|state| {
									self::r#call_start(state)
										.or_else(|state| { self::r#group_start(state) })
										.and_then(|state| { super::hidden::skip(state) })
										.and_then(|state| { self::r#common_list(state) })
										.and_then(|state| { super::hidden::skip(state) })
										.and_then(|state| {
											state
												.match_string(")")
												.or_else(|state| {
													state
														.sequence(|state| {
															self::r#rare_list(state)
																.and_then(|state| { super::hidden::skip(state) })
																.and_then(|state| { self::r#close_paren(state) })
														})
												})
										})
								})
						})
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#plain_item(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					let state = state.check_stack_limit()?;
					state
						.match_string(",a")
						.or_else(|state| { state.match_string(",b") })
						.or_else(|state| { state.match_string(",fb") })
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#with_name(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					let state = state.check_stack_limit()?;
					state
						.match_string(".a")
						.or_else(|state| { state.match_string("ga") })
						.or_else(|state| { state.match_string("fa") })
						.or_else(|state| { state.match_string("=a") })
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#with_literal(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					let state = state.check_stack_limit()?;
					state
						.match_string("gb")
						.or_else(|state| { state.match_string("fb") })
						.or_else(|state| { state.match_string("=b") })
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#in_brackets(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					let state = state.check_stack_limit()?;
					state
						.match_string("(a)")
						.or_else(|state| { state.match_string("(b)") })
						.or_else(|state| { state.match_string("()") })
						.or_else(|state| { state.match_string("[a]") })
						.or_else(|state| { state.match_string("[b]") })
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#call_start(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					let state = state.check_stack_limit()?;
					state
						.match_string("(a")
						.or_else(|state| { state.match_string("(b") })
						.or_else(|state| { state.match_string("(fb") })
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#group_start(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					let state = state.check_stack_limit()?;
					state
						.match_string("g(a")
						.or_else(|state| { state.match_string("g(b") })
						.or_else(|state| { state.match_string("f(a") })
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#operand(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					let state = state.check_stack_limit()?;
					self::r#unary(state)
						.or_else(|state| { self::r#braced_values(state) })
						.or_else(|state| { self::r#missing_expression(state) })
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#unary(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					let state = state.check_stack_limit()?;
					self::r#NAME(state)
						.or_else(|state| { self::r#LITERAL(state) })
						.or_else(|state| { state.match_string("fb") })
						.or_else(|state| { state.match_string("fa") })
						.or_else(|state| { self::r#term(state) })
						.or_else(|state| {
							state
								.sequence(|state| {
									state
										.sequence(|state| {
											self::r#PREFIX(state)
												.and_then(|state| { super::hidden::skip(state) })
												.and_then(|state| {
													state
														.sequence(|state| {
															state
																.optional(|state| {
																	self::r#PREFIX(state)
																		.and_then(|state| {
																			state
																				.repeat(|state| {
																					state
																						.sequence(|state| {
																							super::hidden::skip(state)
																								.and_then(|state| { self::r#PREFIX(state) })
																						})
																				})
																		})
																})
														})
												})
										})
										.and_then(|state| { super::hidden::skip(state) })
										.and_then(|state| {
											self::r#term(state)
												.or_else(|state| { self::r#missing_expression(state) })
										})
								})
						})
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#term(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					let state = state.check_stack_limit()?;
					state
						.sequence(|state| {
							state
								.match_string("(")
								.and_then(|state| { super::hidden::skip(state) })
								.and_then(|state| { self::r#operand(state) })
								.and_then(|state| { super::hidden::skip(state) })
								.and_then(|state| { self::r#common_list(state) })
								.and_then(|state| { super::hidden::skip(state) })
								.and_then(|state| {
									state
										.match_string(")")
										.or_else(|state| {
											state
												.sequence(|state| {
													self::r#rare_list(state)
														.and_then(|state| { super::hidden::skip(state) })
														.and_then(|state| { self::r#close_paren(state) })
												})
										})
								})
						})
						.or_else(|state| { state.match_range('a'..'c') })
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#semicolon(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					let state = state.check_stack_limit()?;
					state
						.match_string(";")
						.or_else(|state| { self::r#missing_semicolon(state) })
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#close_paren(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					let state = state.check_stack_limit()?;
					state
						.match_string(")")
						.or_else(|state| { self::r#missing_close_paren(state) })
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#close_bracket(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					let state = state.check_stack_limit()?;
					state
						.match_string("]")
						.or_else(|state| { self::r#missing_close_bracket(state) })
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#close_brace(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					let state = state.check_stack_limit()?;
					state
						.match_string("}")
						.or_else(|state| { self::r#missing_close_brace(state) })
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#close_header(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					let state = state.check_stack_limit()?;
					state
						.match_string(")")
						.or_else(|state| { self::r#unclosed_header(state) })
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#close_layout(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					let state = state.check_stack_limit()?;
					state
						.match_string(")")
						.or_else(|state| { self::r#unclosed_layout(state) })
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#skipped(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.sequence(|state| {
							state
								.optional(|state| {
									state
										.sequence(|state| {
											state
												.lookahead(
													false,
													|state| {
														state
															.match_string(";")
															.or_else(|state| { state.match_string("{") })
															.or_else(|state| { state.match_string("}") })
															.or_else(|state| { self::r#KEYWORD(state) })
															.or_else(|state| { self::r#DIRECTIVE(state) })
															.or_else(|state| { self::r#MODIFIER(state) })
															.or_else(|state| { self::r#LAYOUT(state) })
															.or_else(|state| {
																state
																	.sequence(|state| {
																		self::r#NAME(state)
																			.and_then(|state| { super::hidden::skip(state) })
																			.and_then(|state| { self::r#NAME(state) })
																	})
															})
													},
												)
												.and_then(|state| { super::hidden::skip(state) })
												.and_then(|state| { self::r#ANY(state) })
										})
										.and_then(|state| {
											state
												.repeat(|state| {
													state
														.sequence(|state| {
															super::hidden::skip(state)
																.and_then(|state| {
																	state
																		.sequence(|state| {
																			state
																				.lookahead(
																					false,
																					|state| {
																						state
																							.match_string(";")
																							.or_else(|state| { state.match_string("{") })
																							.or_else(|state| { state.match_string("}") })
																							.or_else(|state| { self::r#KEYWORD(state) })
																							.or_else(|state| { self::r#DIRECTIVE(state) })
																							.or_else(|state| { self::r#MODIFIER(state) })
																							.or_else(|state| { self::r#LAYOUT(state) })
																							.or_else(|state| {
																								state
																									.sequence(|state| {
																										self::r#NAME(state)
																											.and_then(|state| { super::hidden::skip(state) })
																											.and_then(|state| { self::r#NAME(state) })
																									})
																							})
																					},
																				)
																				.and_then(|state| { super::hidden::skip(state) })
																				.and_then(|state| { self::r#ANY(state) })
																		})
																})
														})
												})
										})
								})
						})
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#missing_semicolon(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.atomic(
							::pest::Atomicity::CompoundAtomic,
							|state| {
								state
									.rule(
										Rule::r#missing_semicolon,
										|state| {
											state
												.sequence(|state| {
													self::r#skipped(state)
														.and_then(|state| {
															state.optional(|state| { state.match_string(";") })
														})
												})
										},
									)
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#missing_separator(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.atomic(
							::pest::Atomicity::CompoundAtomic,
							|state| {
								state
									.rule(
										Rule::r#missing_separator,
										|state| { state.match_string("") },
									)
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#missing_expression(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.atomic(
							::pest::Atomicity::CompoundAtomic,
							|state| {
								state
									.rule(
										Rule::r#missing_expression,
										|state| { state.match_string("") },
									)
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#missing_statement(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.atomic(
							::pest::Atomicity::CompoundAtomic,
							|state| {
								state
									.rule(
										Rule::r#missing_statement,
										|state| { state.match_string("") },
									)
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#missing_name(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.atomic(
							::pest::Atomicity::CompoundAtomic,
							|state| {
								state
									.rule(
										Rule::r#missing_name,
										|state| { state.match_string("") },
									)
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#missing_type(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.atomic(
							::pest::Atomicity::CompoundAtomic,
							|state| {
								state
									.rule(
										Rule::r#missing_type,
										|state| { state.match_string("") },
									)
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#missing_integer(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.atomic(
							::pest::Atomicity::CompoundAtomic,
							|state| {
								state
									.rule(
										Rule::r#missing_integer,
										|state| { state.match_string("") },
									)
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#missing_colon(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.atomic(
							::pest::Atomicity::CompoundAtomic,
							|state| {
								state
									.rule(
										Rule::r#missing_colon,
										|state| { state.match_string("") },
									)
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#missing_while(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.atomic(
							::pest::Atomicity::CompoundAtomic,
							|state| {
								state
									.rule(
										Rule::r#missing_while,
										|state| { state.match_string("") },
									)
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#missing_body(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.atomic(
							::pest::Atomicity::CompoundAtomic,
							|state| {
								state
									.rule(
										Rule::r#missing_body,
										|state| {
											state
												.sequence(|state| {
													self::r#skipped(state)
														.and_then(|state| {
															state
																.optional(|state| {
																	state
																		.match_string(";")
																		.or_else(|state| {
																			state.restore_on_err(|state| self::r#block(state))
																		})
																})
														})
												})
										},
									)
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#missing_case(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.atomic(
							::pest::Atomicity::CompoundAtomic,
							|state| {
								state
									.rule(
										Rule::r#missing_case,
										|state| {
											state
												.sequence(|state| {
													state
														.sequence(|state| {
															state
																.lookahead(false, |state| { self::r#LABEL(state) })
																.and_then(|state| { self::r#statement(state) })
														})
														.and_then(|state| {
															state
																.repeat(|state| {
																	state
																		.restore_on_err(|state| {
																			state
																				.sequence(|state| {
																					state
																						.lookahead(false, |state| { self::r#LABEL(state) })
																						.and_then(|state| { self::r#statement(state) })
																				})
																		})
																})
														})
												})
										},
									)
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#missing_open_paren(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.atomic(
							::pest::Atomicity::CompoundAtomic,
							|state| {
								state
									.rule(
										Rule::r#missing_open_paren,
										|state| { self::r#skipped(state) },
									)
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#missing_open_brace(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.atomic(
							::pest::Atomicity::CompoundAtomic,
							|state| {
								state
									.rule(
										Rule::r#missing_open_brace,
										|state| {
											state
												.sequence(|state| {
													self::r#skipped(state)
														.and_then(|state| {
															state.optional(|state| { state.match_string(";") })
														})
												})
										},
									)
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#missing_close_paren(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.atomic(
							::pest::Atomicity::CompoundAtomic,
							|state| {
								state
									.rule(
										Rule::r#missing_close_paren,
										|state| { state.match_string("") },
									)
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#missing_close_bracket(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.atomic(
							::pest::Atomicity::CompoundAtomic,
							|state| {
								state
									.rule(
										Rule::r#missing_close_bracket,
										|state| { state.match_string("") },
									)
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#missing_close_brace(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.atomic(
							::pest::Atomicity::CompoundAtomic,
							|state| {
								state
									.rule(
										Rule::r#missing_close_brace,
										|state| { state.match_string("") },
									)
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#unclosed_header(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.atomic(
							::pest::Atomicity::CompoundAtomic,
							|state| {
								state
									.rule(
										Rule::r#unclosed_header,
										|state| {
											state
												.repeat(|state| {
													state
														.sequence(|state| {
															state
																.lookahead(
																	false,
																	|state| {
																		state
																			.match_string(";")
																			.or_else(|state| { state.match_string("{") })
																			.or_else(|state| { state.match_string("}") })
																			.or_else(|state| { self::r#KEYWORD(state) })
																	},
																)
																.and_then(|state| { self::r#ANY(state) })
														})
												})
										},
									)
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#unclosed_layout(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.atomic(
							::pest::Atomicity::CompoundAtomic,
							|state| {
								state
									.rule(
										Rule::r#unclosed_layout,
										|state| {
											state
												.sequence(|state| {
													state
														.repeat(|state| {
															state
																.sequence(|state| {
																	state
																		.lookahead(
																			false,
																			|state| {
																				state
																					.match_string(")")
																					.or_else(|state| { state.match_string(";") })
																					.or_else(|state| { state.match_string("{") })
																					.or_else(|state| { state.match_string("}") })
																			},
																		)
																		.and_then(|state| { self::r#ANY(state) })
																})
														})
														.and_then(|state| {
															state.optional(|state| { state.match_string(")") })
														})
												})
										},
									)
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#brace_initializer(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.atomic(
							::pest::Atomicity::CompoundAtomic,
							|state| {
								state
									.rule(
										Rule::r#brace_initializer,
										|state| {
											state
												.sequence(|state| {
													state
														.match_string("{")
														.and_then(|state| {
															state
																.repeat(|state| {
																	state
																		.sequence(|state| {
																			state
																				.lookahead(false, |state| { state.match_string(";") })
																				.and_then(|state| { self::r#ANY(state) })
																		})
																})
														})
												})
										},
									)
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#braced_values(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.atomic(
							::pest::Atomicity::CompoundAtomic,
							|state| {
								state
									.rule(
										Rule::r#braced_values,
										|state| {
											state
												.sequence(|state| {
													state
														.match_string("{")
														.and_then(|state| {
															state
																.sequence(|state| {
																	state
																		.sequence(|state| {
																			state
																				.lookahead(
																					false,
																					|state| {
																						state
																							.match_string(";")
																							.or_else(|state| { state.match_string("{") })
																							.or_else(|state| { state.match_string("}") })
																					},
																				)
																				.and_then(|state| { self::r#ANY(state) })
																		})
																		.and_then(|state| {
																			state
																				.repeat(|state| {
																					state
																						.sequence(|state| {
																							state
																								.lookahead(
																									false,
																									|state| {
																										state
																											.match_string(";")
																											.or_else(|state| { state.match_string("{") })
																											.or_else(|state| { state.match_string("}") })
																									},
																								)
																								.and_then(|state| { self::r#ANY(state) })
																						})
																				})
																		})
																})
														})
														.and_then(|state| { state.match_string("}") })
												})
										},
									)
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#local_struct(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.atomic(
							::pest::Atomicity::CompoundAtomic,
							|state| {
								state
									.rule(
										Rule::r#local_struct,
										|state| {
											state
												.sequence(|state| {
													self::r#STRUCT(state)
														.and_then(|state| { self::r#skipped(state) })
														.and_then(|state| {
															state
																.optional(|state| {
																	state
																		.sequence(|state| {
																			state
																				.match_string("{")
																				.and_then(|state| {
																					state
																						.repeat(|state| {
																							state
																								.sequence(|state| {
																									state
																										.lookahead(false, |state| { state.match_string("}") })
																										.and_then(|state| { self::r#ANY(state) })
																								})
																						})
																				})
																				.and_then(|state| {
																					state.optional(|state| { state.match_string("}") })
																				})
																				.and_then(|state| { self::r#skipped(state) })
																		})
																})
														})
														.and_then(|state| {
															state.optional(|state| { state.match_string(";") })
														})
												})
										},
									)
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#stray_statement(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.atomic(
							::pest::Atomicity::CompoundAtomic,
							|state| {
								state
									.rule(
										Rule::r#stray_statement,
										|state| {
											state
												.sequence(|state| {
													state
														.lookahead(false, |state| { state.match_string("}") })
														.and_then(|state| {
															state
																.lookahead(false, |state| { self::r#function_start(state) })
														})
														.and_then(|state| { self::r#ANY(state) })
														.and_then(|state| { self::r#skipped(state) })
														.and_then(|state| {
															state.optional(|state| { state.match_string(";") })
														})
												})
										},
									)
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#stray_field(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.atomic(
							::pest::Atomicity::CompoundAtomic,
							|state| {
								state
									.rule(
										Rule::r#stray_field,
										|state| {
											state
												.sequence(|state| {
													self::r#ANY(state)
														.and_then(|state| { self::r#skipped(state) })
														.and_then(|state| {
															state.optional(|state| { state.match_string(";") })
														})
												})
										},
									)
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#stray_global(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.atomic(
							::pest::Atomicity::CompoundAtomic,
							|state| {
								state
									.rule(
										Rule::r#stray_global,
										|state| {
											state
												.restore_on_err(|state| self::r#block(state))
												.or_else(|state| {
													state
														.sequence(|state| {
															self::r#ANY(state)
																.and_then(|state| { self::r#skipped(state) })
																.and_then(|state| {
																	state.optional(|state| { state.match_string(";") })
																})
														})
												})
												.or_else(|state| { state.match_string("") })
										},
									)
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#too_deep(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state
						.atomic(
							::pest::Atomicity::CompoundAtomic,
							|state| {
								state
									.rule(
										Rule::r#too_deep,
										|state| {
											state
												.sequence(|state| {
													self::r#ANY(state)
														.and_then(|state| {
															state.repeat(|state| { self::r#ANY(state) })
														})
												})
										},
									)
							},
						)
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#NAME(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state.match_string("a")
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#LITERAL(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state.match_string("b")
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#PREFIX(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state.match_range('d'..'f')
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#MODIFIER(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state.match_string("m")
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#LAYOUT(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state.match_string("n")
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#IF(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state.match_string("A")
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#FOR(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state.match_string("B")
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#WHILE(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state.match_string("C")
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#DO(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state.match_string("D")
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#SWITCH(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state.match_string("E")
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#RETURN(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state.match_string("F")
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#JUMP(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state.match_string("G")
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#STRUCT(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state.match_string("H")
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#ELSE(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state.match_string("I")
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#CASE(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state.match_string("J")
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#DEFAULT(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state.match_string("K")
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#CONTROL(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state.match_range('A'..'E')
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#LABEL(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state.match_range('J'..'K')
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#KEYWORD(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state.match_range('A'..'K')
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#DIRECTIVE(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state.match_string("#")
				}
				#[inline]
				#[allow(non_snake_case, unused_variables)]
				pub fn r#END(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					let state = state.check_stack_limit()?;
					state.match_string(")").or_else(|state| { state.match_string(";") })
				}
				#[inline]
				#[allow(dead_code, non_snake_case, unused_variables)]
				pub fn ANY(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state.skip(1)
				}
				#[inline]
				#[allow(dead_code, non_snake_case, unused_variables)]
				pub fn DROP(
					state: ::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				) -> ::pest::ParseResult<
					::alloc::boxed::Box<::pest::ParserState<'_, Rule>>,
				> {
					state.stack_drop()
				}
			}
			pub use self::visible::*;
		}
		::pest::state(
			input,
			|state| {
				match rule {
					Rule::r#declarations => rules::r#declarations(state),
					Rule::r#declaration => rules::r#declaration(state),
					Rule::r#global => rules::r#global(state),
					Rule::r#directive => rules::r#directive(state),
					Rule::r#modifiers => rules::r#modifiers(state),
					Rule::r#layout => rules::r#layout(state),
					Rule::r#qualifier => rules::r#qualifier(state),
					Rule::r#only_modifiers => rules::r#only_modifiers(state),
					Rule::r#type_name => rules::r#type_name(state),
					Rule::r#dimension => rules::r#dimension(state),
					Rule::r#variables => rules::r#variables(state),
					Rule::r#more_variables => rules::r#more_variables(state),
					Rule::r#declarator => rules::r#declarator(state),
					Rule::r#initializer => rules::r#initializer(state),
					Rule::r#plain_variables => rules::r#plain_variables(state),
					Rule::r#plain_declaration => rules::r#plain_declaration(state),
					Rule::r#function => rules::r#function(state),
					Rule::r#parameter => rules::r#parameter(state),
					Rule::r#structure => rules::r#structure(state),
					Rule::r#interface_block => rules::r#interface_block(state),
					Rule::r#record => rules::r#record(state),
					Rule::r#fields => rules::r#fields(state),
					Rule::r#instances => rules::r#instances(state),
					Rule::r#block => rules::r#block(state),
					Rule::r#statement => rules::r#statement(state),
					Rule::r#plain_statement => rules::r#plain_statement(state),
					Rule::r#other_statement => rules::r#other_statement(state),
					Rule::r#nested_statement => rules::r#nested_statement(state),
					Rule::r#expression_statement => rules::r#expression_statement(state),
					Rule::r#empty_statement => rules::r#empty_statement(state),
					Rule::r#return_statement => rules::r#return_statement(state),
					Rule::r#jump_statement => rules::r#jump_statement(state),
					Rule::r#if_statement => rules::r#if_statement(state),
					Rule::r#while_statement => rules::r#while_statement(state),
					Rule::r#do_statement => rules::r#do_statement(state),
					Rule::r#for_statement => rules::r#for_statement(state),
					Rule::r#for_init => rules::r#for_init(state),
					Rule::r#for_test => rules::r#for_test(state),
					Rule::r#for_step => rules::r#for_step(state),
					Rule::r#condition => rules::r#condition(state),
					Rule::r#body => rules::r#body(state),
					Rule::r#switch_statement => rules::r#switch_statement(state),
					Rule::r#case => rules::r#case(state),
					Rule::r#variables_start => rules::r#variables_start(state),
					Rule::r#function_start => rules::r#function_start(state),
					Rule::r#expression => rules::r#expression(state),
					Rule::r#step => rules::r#step(state),
					Rule::r#rare_step => rules::r#rare_step(state),
					Rule::r#rare_list => rules::r#rare_list(state),
					Rule::r#common_steps => rules::r#common_steps(state),
					Rule::r#common_list => rules::r#common_list(state),
					Rule::r#common_step => rules::r#common_step(state),
					Rule::r#plain_item => rules::r#plain_item(state),
					Rule::r#with_name => rules::r#with_name(state),
					Rule::r#with_literal => rules::r#with_literal(state),
					Rule::r#in_brackets => rules::r#in_brackets(state),
					Rule::r#call_start => rules::r#call_start(state),
					Rule::r#group_start => rules::r#group_start(state),
					Rule::r#operand => rules::r#operand(state),
					Rule::r#unary => rules::r#unary(state),
					Rule::r#term => rules::r#term(state),
					Rule::r#semicolon => rules::r#semicolon(state),
					Rule::r#close_paren => rules::r#close_paren(state),
					Rule::r#close_bracket => rules::r#close_bracket(state),
					Rule::r#close_brace => rules::r#close_brace(state),
					Rule::r#close_header => rules::r#close_header(state),
					Rule::r#close_layout => rules::r#close_layout(state),
					Rule::r#skipped => rules::r#skipped(state),
					Rule::r#missing_semicolon => rules::r#missing_semicolon(state),
					Rule::r#missing_separator => rules::r#missing_separator(state),
					Rule::r#missing_expression => rules::r#missing_expression(state),
					Rule::r#missing_statement => rules::r#missing_statement(state),
					Rule::r#missing_name => rules::r#missing_name(state),
					Rule::r#missing_type => rules::r#missing_type(state),
					Rule::r#missing_integer => rules::r#missing_integer(state),
					Rule::r#missing_colon => rules::r#missing_colon(state),
					Rule::r#missing_while => rules::r#missing_while(state),
					Rule::r#missing_body => rules::r#missing_body(state),
					Rule::r#missing_case => rules::r#missing_case(state),
					Rule::r#missing_open_paren => rules::r#missing_open_paren(state),
					Rule::r#missing_open_brace => rules::r#missing_open_brace(state),
					Rule::r#missing_close_paren => rules::r#missing_close_paren(state),
					Rule::r#missing_close_bracket => {
						rules::r#missing_close_bracket(state)
					}
					Rule::r#missing_close_brace => rules::r#missing_close_brace(state),
					Rule::r#unclosed_header => rules::r#unclosed_header(state),
					Rule::r#unclosed_layout => rules::r#unclosed_layout(state),
					Rule::r#brace_initializer => rules::r#brace_initializer(state),
					Rule::r#braced_values => rules::r#braced_values(state),
					Rule::r#local_struct => rules::r#local_struct(state),
					Rule::r#stray_statement => rules::r#stray_statement(state),
					Rule::r#stray_field => rules::r#stray_field(state),
					Rule::r#stray_global => rules::r#stray_global(state),
					Rule::r#too_deep => rules::r#too_deep(state),
					Rule::r#NAME => rules::r#NAME(state),
					Rule::r#LITERAL => rules::r#LITERAL(state),
					Rule::r#PREFIX => rules::r#PREFIX(state),
					Rule::r#MODIFIER => rules::r#MODIFIER(state),
					Rule::r#LAYOUT => rules::r#LAYOUT(state),
					Rule::r#IF => rules::r#IF(state),
					Rule::r#FOR => rules::r#FOR(state),
					Rule::r#WHILE => rules::r#WHILE(state),
					Rule::r#DO => rules::r#DO(state),
					Rule::r#SWITCH => rules::r#SWITCH(state),
					Rule::r#RETURN => rules::r#RETURN(state),
					Rule::r#JUMP => rules::r#JUMP(state),
					Rule::r#STRUCT => rules::r#STRUCT(state),
					Rule::r#ELSE => rules::r#ELSE(state),
					Rule::r#CASE => rules::r#CASE(state),
					Rule::r#DEFAULT => rules::r#DEFAULT(state),
					Rule::r#CONTROL => rules::r#CONTROL(state),
					Rule::r#LABEL => rules::r#LABEL(state),
					Rule::r#KEYWORD => rules::r#KEYWORD(state),
					Rule::r#DIRECTIVE => rules::r#DIRECTIVE(state),
					Rule::r#END => rules::r#END(state),
				}
			},
		)
	}
}
