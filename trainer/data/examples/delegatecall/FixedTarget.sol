// SPDX-License-Identifier: MIT
// Targets that no user chooses.
pragma solidity ^0.8.24;

contract Splitter {
    address private immutable module;
    mapping(address => uint256) public shares;

    constructor() {
        module = address(new SplitModule());
    }

    function fundAll(address[] calldata people) external payable {
        for (uint256 i; i < people.length; i++) {
            (bool ok, ) = module.delegatecall(abi.encodeCall(SplitModule.fund, (people[i]))); // want delegatecall
            require(ok);
        }
    }

    function fundOne(address person) external payable {
        (bool ok, ) = module.delegatecall(abi.encodeCall(SplitModule.fund, (person)));
        require(ok);
    }
}

contract SplitModule {
    mapping(address => uint256) public shares;

    function fund(address person) external payable {
        shares[person] += msg.value;
    }
}
