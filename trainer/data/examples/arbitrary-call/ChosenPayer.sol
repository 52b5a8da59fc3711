// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";

interface Permit { function permit(address, address, uint256, uint256, uint8, bytes32, bytes32) external; }
interface Borrower { function onFlashLoan(address, address, uint256, uint256, bytes calldata) external returns (bytes32); }
interface Wrapped { function underlying() external view returns (address); }

contract Payments {
    using SafeERC20 for IERC20;

    IERC20 token;
    address owner;
    address treasury;
    mapping(address => uint256) credit;
    mapping(address => bool) relayers;
    mapping(address => mapping(address => bool)) delegates;

    function addRelayer(address relayer) external {
        require(msg.sender == owner);
        relayers[relayer] = true;
    }

    function delegate(address to) external { delegates[msg.sender][to] = true; }

    function pay(IERC20 asset, address from, address to, uint256 amount) external {
        asset.safeTransferFrom(from, to, amount); // want arbitrary-call
    }

    function collect(address from, uint256 amount) external {
        token.safeTransferFrom(from, msg.sender, amount); // want arbitrary-call
    }

    function payTreasury(address from, uint256 amount) external {
        token.safeTransferFrom(from, treasury, amount); // want arbitrary-call
    }

    function depositFrom(address from, uint256 amount) external {
        token.safeTransferFrom(from, address(this), amount); // want arbitrary-call
        credit[msg.sender] += amount;
    }

    function depositTo(address from, address to, uint256 amount) external {
        token.safeTransferFrom(from, address(this), amount); // want arbitrary-call
        credit[to] += amount;
    }

    function spread(IERC20 asset, address from, address[] calldata to, uint256 each) external {
        asset.safeTransferFrom(from, address(this), each * to.length); // want arbitrary-call
        for (uint256 i; i < to.length; i++) asset.safeTransfer(to[i], each);
    }

    function depositFor(address account, uint256 amount) external {
        token.safeTransferFrom(account, address(this), amount); // want arbitrary-call note
        credit[account] += amount;
    }

    function permitThenCreditAnother(address from, address to, uint256 amount, uint8 v, bytes32 r, bytes32 s) external {
        Permit(address(token)).permit(from, address(this), amount, type(uint256).max, v, r, s);
        token.safeTransferFrom(from, address(this), amount); // want arbitrary-call
        credit[to] += amount;
    }

    function permitThenCreditPayer(address from, uint256 amount, uint8 v, bytes32 r, bytes32 s) external {
        Permit(address(token)).permit(from, address(this), amount, type(uint256).max, v, r, s);
        token.safeTransferFrom(from, address(this), amount); // want arbitrary-call note
        credit[from] += amount;
    }

    function payOwn(address from, address to, uint256 amount) external {
        require(from == msg.sender);
        token.safeTransferFrom(from, to, amount);
    }

    function payOwnOrRelayed(address from, address to, uint256 amount) external {
        require(from == msg.sender || relayers[msg.sender]);
        token.safeTransferFrom(from, to, amount);
    }

    function payAsDelegate(address from, address to, uint256 amount) external {
        if (from != msg.sender) require(delegates[from][msg.sender]);
        token.safeTransferFrom(from, to, amount);
    }

    function payRelayed(address from, address to, uint256 amount) external {
        require(relayers[msg.sender]);
        token.safeTransferFrom(from, to, amount);
    }

    function payAsOwner(IERC20 asset, address from, address to, uint256 amount) external {
        require(msg.sender == owner);
        asset.safeTransferFrom(from, to, amount);
    }

    function paySigned(address from, address to, uint256 amount, uint8 v, bytes32 r, bytes32 s) external {
        require(ecrecover(keccak256(abi.encode(from, to, amount)), v, r, s) == from);
        token.safeTransferFrom(from, to, amount);
    }

    function flashLoan(Borrower borrower, uint256 amount, bytes calldata data) external {
        token.safeTransfer(address(borrower), amount);
        require(borrower.onFlashLoan(msg.sender, address(token), amount, 1, data) == keccak256("ERC3156FlashBorrower.onFlashLoan"));
        token.safeTransferFrom(address(borrower), address(this), amount + 1);
    }
}
