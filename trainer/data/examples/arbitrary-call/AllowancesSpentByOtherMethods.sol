// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";

interface Permit2 {
    struct TokenPermissions { address token; uint256 amount; }
    struct PermitTransferFrom { TokenPermissions permitted; uint256 nonce; uint256 deadline; }
    struct Details { address to; uint256 requestedAmount; }

    function permitTransferFrom(PermitTransferFrom calldata, Details calldata, address owner, bytes calldata) external;
    function permitWitnessTransferFrom(
        PermitTransferFrom calldata, Details calldata, address owner, bytes32 witness, string calldata, bytes calldata
    ) external;
}
interface Shares {
    function asset() external view returns (address);
    function redeem(uint256 shares, address receiver, address owner) external returns (uint256);
    function withdraw(uint256 assets, address receiver, address owner) external returns (uint256);
}
interface Lender {
    function supply(address asset, uint256 amount, address onBehalfOf, uint16 referral) external;
    function borrow(address asset, uint256 amount, uint256 mode, uint16 referral, address onBehalfOf) external;
}
interface Authorised {
    function receiveWithAuthorization(address, address, uint256, uint256, uint256, bytes32, uint8, bytes32, bytes32) external;
}

contract SignedDeposits {
    Permit2 permit2;
    IERC20 cash;
    mapping(address => uint256) held;

    function depositFor(Permit2.PermitTransferFrom calldata permit, address owner, address to, bytes calldata signature) external {
        require(permit.permitted.token == address(cash));
        permit2.permitTransferFrom(permit, Permit2.Details(address(this), permit.permitted.amount), owner, signature); // want arbitrary-call
        held[to] += permit.permitted.amount;
    }

    function depositOwn(Permit2.PermitTransferFrom calldata permit, address to, bytes calldata signature) external {
        require(permit.permitted.token == address(cash));
        permit2.permitTransferFrom(permit, Permit2.Details(address(this), permit.permitted.amount), msg.sender, signature);
        held[to] += permit.permitted.amount;
    }

    function relayDeposit(Permit2.PermitTransferFrom calldata permit, address owner, bytes calldata signature) external {
        require(permit.permitted.token == address(cash));
        permit2.permitTransferFrom(permit, Permit2.Details(address(this), permit.permitted.amount), owner, signature); // want arbitrary-call note
        held[owner] += permit.permitted.amount;
    }

    function depositWitnessed(Permit2.PermitTransferFrom calldata permit, address owner, address to, bytes calldata signature) external {
        require(permit.permitted.token == address(cash));
        Permit2.Details memory details = Permit2.Details(address(this), permit.permitted.amount);
        permit2.permitWitnessTransferFrom(permit, details, owner, keccak256(abi.encode(to)), "address to)", signature);
        held[to] += permit.permitted.amount;
    }

    function forward(Permit2.PermitTransferFrom calldata permit, Permit2.Details calldata details, address owner, bytes calldata signature)
        external
    {
        permit2.permitTransferFrom(permit, details, owner, signature); // want arbitrary-call
    }

    function depositAuthorised(address from, address to, uint256 amount, bytes32 nonce, uint8 v, bytes32 r, bytes32 s) external {
        Authorised(address(cash)).receiveWithAuthorization(from, address(this), amount, 0, type(uint256).max, nonce, v, r, s); // want arbitrary-call
        held[to] += amount;
    }

    function depositBound(address from, address to, uint256 amount, uint256 salt, uint8 v, bytes32 r, bytes32 s) external {
        bytes32 nonce = keccak256(abi.encode(to, salt));
        Authorised(address(cash)).receiveWithAuthorization(from, address(this), amount, 0, type(uint256).max, nonce, v, r, s);
        held[to] += amount;
    }

    function withdraw(uint256 amount) external {
        held[msg.sender] -= amount;
        cash.transfer(msg.sender, amount);
    }
}

contract ShareRouter {
    Shares vault;
    Lender lender;
    IERC20 cash;

    function redeemFrom(uint256 shares, address to, address owner) external {
        vault.redeem(shares, to, owner); // want arbitrary-call
    }

    function withdrawFrom(Shares any, uint256 assets, address owner) external {
        any.withdraw(assets, msg.sender, owner); // want arbitrary-call
    }

    function redeem(uint256 shares, address to) external {
        vault.redeem(shares, to, msg.sender);
    }

    function redeemChecked(uint256 shares, address to, address owner) external {
        require(owner == msg.sender || owner == address(this));
        vault.redeem(shares, to, owner);
    }

    function borrowFor(uint256 amount, address debtor) external {
        lender.borrow(address(cash), amount, 2, 0, debtor); // want arbitrary-call
        cash.transfer(msg.sender, amount);
    }

    function borrow(uint256 amount) external {
        lender.borrow(address(cash), amount, 2, 0, msg.sender);
        cash.transfer(msg.sender, amount);
    }
}
