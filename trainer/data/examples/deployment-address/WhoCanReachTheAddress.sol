// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

import {Clones} from "@openzeppelin/contracts/proxy/Clones.sol";
import {Requests, Signatures} from "@wallets/core/Libraries.sol";
import {Restricted} from "@wallets/core/Restricted.sol";

interface IWallet {
    function initialize(address owner, address guardian) external;
    function hasRole(bytes32 role, address account) external view returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

interface IRegistry {
    function register(address owner) external returns (uint256 id);
}

contract WalletFactory is Restricted {
    address template;
    IRegistry registry;

    function create(address owner, address guardian) external returns (address wallet) {
        wallet = Clones.cloneDeterministic(template, keccak256(abi.encode(owner))); // want deployment-address
        IWallet(wallet).initialize(owner, guardian);
    }

    function createSigned(address owner, address guardian, bytes calldata signature) external returns (address wallet) {
        require(Signatures.isValid(owner, keccak256(abi.encode(guardian)), signature));
        wallet = Clones.cloneDeterministic(template, keccak256(abi.encode(owner)));
        IWallet(wallet).initialize(owner, guardian);
    }

    function createRelayed(address owner, address guardian, uint256 fee, bytes calldata signature) external {
        Requests.verify(owner, guardian, fee, signature);
        address wallet = Clones.cloneDeterministic(template, keccak256(abi.encode(owner)));
        (bool ok, ) = wallet.call(abi.encodeWithSignature("pay(uint256)", fee));
        require(ok);
    }

    function createApproved(address owner, bytes32 salt) external approved returns (address wallet) {
        wallet = Clones.cloneDeterministic(template, salt);
        IWallet(wallet).initialize(owner, msg.sender);
    }

    function createForToken(IWallet token) external returns (address wallet) {
        require(token.hasRole(0, msg.sender));
        wallet = Clones.cloneDeterministic(template, keccak256(abi.encode(token)));
        IWallet(wallet).initialize(msg.sender, address(token));
    }

    function createAsHolder(IWallet token) external returns (address wallet) {
        require(token.balanceOf(msg.sender) > 0);
        wallet = Clones.cloneDeterministic(template, keccak256(abi.encode(token))); // want deployment-address
        IWallet(wallet).initialize(msg.sender, address(token));
    }

    function createRegistered(address owner, address guardian) external returns (address wallet) {
        wallet = Clones.cloneDeterministic(template, bytes32(registry.register(owner)));
        IWallet(wallet).initialize(owner, guardian);
    }

    function createNow(string calldata name, address guardian) external returns (address wallet) {
        wallet = Clones.cloneDeterministic(template, keccak256(abi.encode(name, block.timestamp)));
        IWallet(wallet).initialize(msg.sender, guardian);
    }

    function createPrefixed(address owner, bytes32 salt) external returns (address wallet) {
        assembly {
            if iszero(or(iszero(shr(96, salt)), eq(owner, shr(96, salt)))) { revert(0, 0) }
        }
        wallet = Clones.cloneDeterministic(template, salt);
        IWallet(wallet).initialize(owner, address(0));
    }
}
