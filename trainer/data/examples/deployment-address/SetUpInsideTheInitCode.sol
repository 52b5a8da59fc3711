// SPDX-License-Identifier: MIT
// Whoever deploys a contract whose owner is in its init code gets the very contract that was expected.
pragma solidity ^0.8.24;

import {ERC1967Proxy} from "@openzeppelin/contracts/proxy/ERC1967/ERC1967Proxy.sol";
import {Clones} from "@openzeppelin/contracts/proxy/Clones.sol";
import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {IAccount, IRegistry} from "./Interfaces.sol";

contract Forwarder {
    address private immutable owner;

    constructor(address first) { owner = first; }

    function sweep(IERC20 token) external { token.transfer(owner, token.balanceOf(address(this))); }
}

contract AccountFactory {
    address public implementation;
    IERC20 public token;
    IRegistry public registry;
    mapping(address => address) public deployerOf;
    mapping(address => address) public adminOf;
    mapping(address => address[]) public deployedBy;
    mapping(address => mapping(address => bool)) public isOperator;

    function create(address owner, bytes32 salt) external returns (address made) {
        made = address(new ERC1967Proxy{salt: salt}(implementation, abi.encodeCall(IAccount.initialize, (owner))));
        deployerOf[made] = msg.sender;
    }

    function createFromData(bytes calldata data, bytes32 salt) external {
        deployedBy[msg.sender].push(address(new ERC1967Proxy{salt: salt}(implementation, data)));
    }

    function createAndRegister(address owner, bytes32 salt) external {
        registry.register(address(new Forwarder{salt: salt}(owner)), msg.sender);
    }

    function createAndName(address owner, bytes32 salt, address tag) external returns (address made) {
        made = address(new Forwarder{salt: salt}(owner));
        registry.register(made, tag);
    }

    function createAndFund(bytes calldata data, bytes32 salt, uint256 amount) external returns (address made) {
        made = address(new ERC1967Proxy{salt: salt}(implementation, data));
        token.transferFrom(msg.sender, made, amount);
    }

    function createAndDeposit(bytes calldata data, bytes32 salt, uint256 amount) external {
        IAccount(address(new ERC1967Proxy{salt: salt}(implementation, data))).deposit(amount, msg.sender);
    }

    function createAndSweep(address owner, bytes32 salt, IERC20 stray) external { new Forwarder{salt: salt}(owner).sweep(stray); }

    function createAndCall(address owner, bytes32 salt, bytes calldata data) external returns (address made) {
        made = address(new Forwarder{salt: salt}(owner));
        (bool ok,) = made.call(data);
        require(ok);
    }

    function deployAnything(bytes memory code, bytes32 salt) external returns (address made) {
        assembly { made := create2(0, add(code, 32), mload(code), salt) }
        require(made != address(0));
        deployerOf[made] = msg.sender;
    }

    function deployAnythingAndCall(bytes memory code, bytes32 salt, bytes calldata data) external returns (address made) {
        assembly { made := create2(0, add(code, 32), mload(code), salt) } // want deployment-address note
        require(made != address(0));
        (bool ok,) = made.call(data);
        require(ok);
    }

    function createFor(address owner, address guardian) external {
        require(msg.sender == owner || isOperator[owner][msg.sender]);
        IAccount(Clones.cloneDeterministic(implementation, keccak256(abi.encode(owner)))).initialize(guardian);
    }

    function createWithOwnerInSalt(address owner, bytes32 salt) external {
        require(bytes20(salt) == bytes20(owner));
        IAccount(Clones.cloneDeterministic(implementation, salt)).initialize(owner);
    }

    function createThenHandOver(bytes calldata data, bytes32 salt) external {
        address made = address(new ERC1967Proxy{salt: salt}(implementation, data)); // want deployment-address
        IAccount(made).transferOwnership(msg.sender);
    }

    function cloneAndRecordAdmin(bytes32 salt) external returns (address made) {
        made = Clones.cloneDeterministic(implementation, salt); // want deployment-address
        adminOf[made] = msg.sender;
    }

    function cloneFundAndInitialise(bytes32 salt, address owner, uint256 amount) external {
        address made = Clones.cloneDeterministic(implementation, salt); // want deployment-address
        token.transferFrom(msg.sender, made, amount);
        IAccount(made).initialize(owner);
    }
}
