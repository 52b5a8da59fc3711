// SPDX-License-Identifier: MIT
// A helper answers by an early return, and approvals are kept to listed contracts, beside twins that keep contracts from a gain.
pragma solidity ^0.8.24;

contract Registry {
    mapping(address => bool) public modules;
    mapping(address => uint256) public points;

    function register() external {
        require(hasCode(msg.sender), "not a contract");
        modules[msg.sender] = true;
    }

    function registerOther(address module) external {
        if (!hasCode(module)) revert();
        modules[module] = true;
    }

    function earn() external {
        require(!hasCode(msg.sender), "no contracts"); // want deployment-address
        points[msg.sender] += 100;
    }

    function hasCode(address account) private view returns (bool) {
        if (account.code.length > 0) return true;
        return false;
    }
}

contract Collection {
    address public immutable admin = msg.sender;
    mapping(address => bool) public listed;
    mapping(address => mapping(address => bool)) public isApprovedForAll;
    mapping(uint256 => address) public getApproved;
    mapping(uint256 => address) public ownerOf;
    uint256 public minted;

    modifier accountOrListed(address who) {
        if (who.code.length != 0 && !listed[who]) revert();
        _;
    }

    function list(address market) external {
        require(msg.sender == admin);
        listed[market] = true;
    }

    function setApprovalForAll(address operator, bool approved) external accountOrListed(msg.sender) {
        isApprovedForAll[msg.sender][operator] = approved;
    }

    function approve(address spender, uint256 id) external accountOrListed(spender) {
        require(ownerOf[id] == msg.sender);
        getApproved[id] = spender;
    }

    function mint() external {
        require(msg.sender.code.length == 0 || listed[msg.sender]); // want deployment-address
        ownerOf[++minted] = msg.sender;
    }
}
